package blindpole.train;

import blindpole.control.Controllers;
import blindpole.control.Design;
import blindpole.control.SelfTest;
import blindpole.model.Model;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import blindpole.sim.Family;
import java.util.List;

/** From a rig file to a model: tune the baseline, train the estimator, train the policy, test. */
public final class Trainer {

  private static final long STEPS = 8_000_000;
  private static final int HELD_OUT_RIGS = 200;
  private static final double HELD_OUT_S = 60;

  /** Near the edge, flaws a tenth larger cost some twenty points, and the figure must err low. */
  private static final double MARGIN = 1.15;

  /**
   * A model and how it came about.
   *
   * @param steps simulated in the estimator's training loop
   * @param seconds spent in that loop
   */
  public record Result(
      Model model, long steps, double seconds, List<EstimatorTrainer.CurvePoint> curve) {}

  private Trainer() {}

  /** Trains with the usual budget. */
  public static Result train(RigSpec rig, boolean uprightOnly, long seed, Progress progress) {
    return train(rig, uprightOnly, Budget.USUAL, seed, progress);
  }

  /** Trains for every start that the rig allows, or for upright alone. The seed decides all. */
  public static Result train(
      RigSpec rig, boolean uprightOnly, Budget budget, long seed, Progress progress) {
    Design baseline =
        new Tuner(rig, !uprightOnly, Seeds.of(seed, 0)).search(budget.effort(), progress);
    EstimatorTrainer.Result estimator =
        EstimatorTrainer.train(
            baseline,
            budget.units(),
            (long) (budget.effort() * STEPS),
            Seeds.of(seed, 1),
            progress);
    Design design =
        PolicyTrainer.train(
            estimator.design(), estimator.network(), budget.effort(), Seeds.of(seed, 2), progress);
    progress.report("held-out test", 0, 1);
    Model model = certify(budget.recordIn(design.model(estimator.network())), Seeds.of(seed, 3));
    progress.report("held-out test", 1, 1);
    return new Result(model, estimator.steps(), estimator.seconds(), estimator.curve());
  }

  /** Any method's model, with its survival on rigs that no training has seen, and its self-test. */
  public static Model certify(Model model, long seed) {
    Score score = heldOut(model, seed).run(plant -> Controllers.create(model));
    return SelfTest.record(model.withSurvival(score.successRate()));
  }

  /**
   * Whole runs where the model swings up, on flaws of the family that no search has seen. Those
   * that are only guessed get a margin, unless an earlier release has cleared the model without.
   */
  public static Evaluation heldOut(Model model, long seed) {
    RigSpec rig = model.rig();
    boolean guessed = rig.build().calibration() == null && !model.isMigrated();
    double roughness = Math.min(RigFile.MAX_ROUGHNESS, rig.roughness() * (guessed ? MARGIN : 1));
    return new Evaluation(
        rig.withRoughness(roughness),
        model.hardestStart(),
        HELD_OUT_RIGS,
        HELD_OUT_S,
        0,
        seed,
        Family.HELD_OUT,
        model.swingsUp());
  }
}
