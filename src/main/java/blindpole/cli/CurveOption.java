package blindpole.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import blindpole.rig.WholeFile;
import blindpole.train.EstimatorTrainer.CurvePoint;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --curve} option of {@code train}. */
final class CurveOption {
  @Option(
      names = "--curve",
      paramLabel = "FILE",
      description = "Also write the learning curve as CSV: steps simulated, and the loss.")
  private @Nullable Path file;

  void check(Path modelFile) {
    Destination.checkBeside(modelFile, file, ".csv", "the curve");
  }

  void write(List<CurvePoint> curve) {
    if (file != null) {
      String rows =
          curve.stream().map(at -> at.steps() + "," + at.loss() + "\n").collect(joining());
      WholeFile.write(file, ("steps,loss\n" + rows).getBytes(UTF_8));
    }
  }
}
