package blindpole.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs {@link TickBenchmark} under each of the launcher's settings, beside its peer. */
final class TickComparison {
  private TickComparison() {}

  public static void main(String[] args) throws RunnerException, IOException {
    List<String> run = Launcher.javaOptions("run");
    List<String> free = Launcher.javaOptions("replay");
    List<String> quick = Launcher.javaOptions("emulate");
    RunResult asRun = measure("tick", 2, run, true);
    RunResult onnx = measure("onnx", 2, free, true);
    RunResult tick = measure("tick", 2, free, true);
    double coldNanos = median(measure("coldTick", 1, run, true));
    double coldOnnxNanos = median(measure("coldOnnx", 1, free, true));
    System.out.println(
        new ObjectMapper()
            .createObjectNode()
            .put("run_times_faster", ratio(nanos(onnx), nanos(asRun)))
            .put("run_tick_ns", nanos(asRun))
            .put("run_bytes_per_tick", bytesPerTick(asRun))
            .put("cold_times_faster", ratio(coldOnnxNanos, coldNanos))
            .put("cold_tick_ns", coldNanos)
            .put("cold_onnx_ns", coldOnnxNanos)
            .put("times_faster", ratio(nanos(onnx), nanos(tick)))
            .put("tick_ns", nanos(tick))
            .put("bytes_per_tick", bytesPerTick(tick))
            .put("onnx_ns", nanos(onnx))
            .put("onnx_bytes_per_step", Math.round(bytesPerTick(onnx)))
            .put("onnx_gru_alone_ns", nanos(measure("onnx", 1, free, false)))
            .put("quick_compiler_tick_ns", nanos(measure("tick", 1, quick, true))));
  }

  private static RunResult measure(String name, int forks, List<String> launcher, boolean whole)
      throws RunnerException {
    List<String> options = new ArrayList<>(launcher);
    // These hold the jar's classes, not the benchmark's. JMH's warm-up gathers the same profile.
    options.removeIf(option -> option.matches("-XX:(AOTCache|SharedArchiveFile)=.*"));
    options.add("-Dmodel=" + TickBenchmark.MODEL);
    return new Runner(
            new OptionsBuilder()
                .include("TickBenchmark\\." + name + "$")
                .param("whole", "" + whole)
                .forks(forks)
                .jvmArgs(options.toArray(String[]::new))
                .shouldFailOnError(true)
                .build())
        .runSingle();
  }

  private static long nanos(RunResult result) {
    return Math.round(result.getPrimaryResult().getScore());
  }

  private static double median(RunResult result) {
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }

  private static double ratio(double slower, double faster) {
    return Math.rint(100 * slower / faster) / 100;
  }

  private static double bytesPerTick(RunResult result) {
    return result.getSecondaryResults().get("bytes").getScore()
        / result.getSecondaryResults().get("ticks").getScore();
  }
}
