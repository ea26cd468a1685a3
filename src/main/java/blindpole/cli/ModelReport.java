package blindpole.cli;

import static blindpole.rig.TomlTable.spelling;

import blindpole.control.Controllers;
import blindpole.control.Design;
import blindpole.model.Model;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.runtime.Preflight;
import blindpole.train.EstimatorTrainer.CurvePoint;
import blindpole.train.Evaluation;
import blindpole.train.Rivals;
import blindpole.train.Score;
import blindpole.view.Chart;
import blindpole.view.Chart.Axis;
import blindpole.view.Chart.Mark;
import blindpole.view.Chart.Point;
import blindpole.view.Chart.Series;
import blindpole.view.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --report} option of {@code train} and {@code eval}. */
final class ModelReport {
  private static final double[] SPREADS = {0, 0.1, 0.2, 0.3, 0.4, 0.45};
  private static final String TRAINED = "Trained";
  private static final String BASELINE = "Kalman/LQR baseline";

  private record Result(double spread, Score trained, Score baseline) {}

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also test over a range of spreads, and write the figures as HTML.")
  private @Nullable Path file;

  void check(Path modelFile) {
    Destination.checkBeside(modelFile, file, ".html", "the report");
  }

  /**
   * Writes the report, if one was asked for. It repeats {@code test} at other spreads.
   *
   * @param problem what `train` found wrong with the model, or null
   */
  void write(
      Path modelFile,
      Model model,
      @Nullable String problem,
      Evaluation test,
      List<CurvePoint> curve) {
    if (file == null) {
      return;
    }
    double[] spreads =
        DoubleStream.concat(DoubleStream.of(SPREADS), DoubleStream.of(test.world().spread()))
            .distinct()
            .sorted()
            .toArray();
    List<Result> results = new ArrayList<>();
    try (ProgressDisplay progress = new ProgressDisplay()) {
      Design design = Rivals.baselineDesign(model, progress);
      for (double spread : spreads) {
        Evaluation at =
            new Evaluation(
                test.world().withSpread(spread),
                test.start(),
                test.episodes(),
                test.seconds(),
                test.pushNs(),
                test.seed());
        results.add(
            new Result(
                spread,
                at.run(
                    plant ->
                        test.start() == Start.UPRIGHT
                            ? Controllers.unaided(model)
                            : Controllers.create(model)),
                at.run(plant -> Rivals.baseline(design))));
        progress.report("report", results.size(), spreads.length);
      }
    }
    Report report = new Report("A controller for the rig “" + model.rig().name() + "”");
    report.text(verdict(model, test, results) + (problem == null ? "" : " " + problem));
    report.table(List.of("", "In training", "In this test"), conditions(model, test));
    report.text(
        "The model is %s (method %s). Each point is %d simulated rigs, drawn with seed %d, for %s s from %s%s. Survival has its 95%% interval."
            .formatted(
                modelFile,
                spelling(model.method()),
                test.episodes(),
                test.seed(),
                spelling(test.seconds()),
                spelling(test.start()),
                test.pushNs() == 0 ? "" : ", pushed with " + spelling(test.pushNs()) + " N s"));
    report.chart(
        compare(
            "Survival against spread",
            Axis.linear("Rigs that stay up (%)").covering(0, 100),
            results,
            ModelReport::survival));
    report.table(
        List.of("Spread", TRAINED, BASELINE),
        results.stream()
            .map(at -> List.of(spelling(at.spread), cell(at.trained), cell(at.baseline)))
            .toList());
    report.chart(
        compare(
            "Force against spread",
            Axis.linear("RMS force while balancing (N)").covering(0, 0),
            results,
            (spread, score) -> new Point(spread, score.forceN())));
    if (!curve.isEmpty()) {
      boolean usual = model.method() == Model.Method.DEFAULT;
      List<Point> losses =
          curve.stream().map(at -> new Point(at.steps() / 1e6, at.loss())).toList();
      report.chart(
          new Chart(
              "Learning curve",
              Axis.linear("Simulated steps (millions)"),
              Axis.linear(usual ? "Training loss" : "Share of a test's steps not balanced")
                  .covering(0, 0),
              new Series(usual ? "Estimator" : spelling(model.method()), Mark.LINE, losses)));
    }
    report.write(file);
  }

  private static String verdict(Model model, Evaluation test, List<Result> results) {
    double survival =
        results.stream()
            .filter(at -> at.spread == test.world().spread())
            .findFirst()
            .orElseThrow()
            .trained
            .successRate();
    String trained =
        model.isMigrated()
            ? "is from an earlier controller, so its stored survival no longer holds"
            : grade(model.survival()) + " on the rigs that it was trained for";
    return "Verdict: the model %s, and it %s in this test. The pass mark, below which it may not drive a motor, is %.0f%%."
        .formatted(trained, grade(survival), 100 * Preflight.LEAST_SURVIVAL);
  }

  private static String grade(double survival) {
    return "%s with %.1f%%"
        .formatted(survival >= Preflight.LEAST_SURVIVAL ? "passes" : "fails", 100 * survival);
  }

  /** What the options can make harder than the model was trained for. */
  private static List<List<String>> conditions(Model model, Evaluation test) {
    BiFunction<String, ToDoubleFunction<RigSpec>, List<String>> row =
        (name, value) ->
            List.of(
                name,
                spelling(value.applyAsDouble(model.rig())),
                spelling(value.applyAsDouble(test.world())));
    return List.of(
        List.of("Rig", model.rig().name(), test.world().name()),
        row.apply("Spread (--spread)", RigSpec::spread),
        row.apply("Roughness (--roughness)", RigSpec::roughness),
        row.apply("Reading noise (--noise)", rig -> rig.encoder().noiseShare()));
  }

  private static Chart compare(
      String title, Axis y, List<Result> results, BiFunction<Double, Score, Point> point) {
    return new Chart(
        title,
        Axis.linear("Spread (share by which masses vary)"),
        y,
        new Series(
            TRAINED,
            Mark.LINE_AND_POINTS,
            results.stream().map(at -> point.apply(at.spread, at.trained)).toList()),
        new Series(
            BASELINE,
            Mark.LINE_AND_POINTS,
            results.stream().map(at -> point.apply(at.spread, at.baseline)).toList()));
  }

  private static Point survival(double spread, Score score) {
    return new Point(
        spread, 100 * score.successRate(), 100 * score.successLow(), 100 * score.successHigh());
  }

  private static String cell(Score score) {
    return "%.1f%% (%.1f to %.1f)"
        .formatted(100 * score.successRate(), 100 * score.successLow(), 100 * score.successHigh());
  }
}
