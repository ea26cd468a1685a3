package blindpole.train;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.Slow;
import blindpole.control.Controllers;
import blindpole.control.Design;
import blindpole.control.policy.Trim;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.model.Tuning;
import blindpole.rig.BadInputException;
import blindpole.rig.Calibration;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class TrainingTest {
  private static RigSpec driven(RigSpec.DriveKind kind, double maxForceN) {
    return Rigs.REFERENCE.with(new RigSpec.Drive(kind, maxForceN, maxForceN, 0.001, 0, 0, 0, 1));
  }

  /** Every stage, briefly. */
  private static byte[] trainOn(int threads, long seed) {
    try (ForkJoinPool pool = new ForkJoinPool(threads)) {
      return pool.submit(
              () -> {
                Tuner tuner = new Tuner(Rigs.MODEL.rig(), false, seed);
                tuner.searchOnce(32, 1, 1, 1, Progress.SILENT);
                var estimator =
                    EstimatorTrainer.train(tuner.design(), 16, 40_000, seed, Progress.SILENT);
                assertTrue(estimator.curve().size() > 1);
                return ModelFile.encode(estimator.design().model(estimator.network()));
              })
          .join();
    }
  }

  @Test
  void flawsThatAreOnlyGuessedAreTestedWithAMargin() {
    Model guessed = Rigs.MODEL;
    assertTrue(Trainer.heldOut(guessed, 0).world().roughness() > guessed.rig().roughness());
    RigSpec fitted = guessed.rig().withCalibration(Calibration.IDEAL);
    Model learnt = new Model(fitted, guessed.method(), true, 0, guessed.arrays());
    assertEquals(fitted, Trainer.heldOut(learnt, 0).world());
  }

  @Test
  void theSameSeedGivesTheSameModelWhateverTheThreadCount() {
    assertArrayEquals(trainOn(1, 5), trainOn(3, 5));
  }

  @Slow
  @ParameterizedTest
  @ValueSource(strings = {"heavy", "soft-belt", "rod", "even"})
  void theDerivedDesignSwingsUpTheOtherMadeUpRigs(String name) {
    theDerivedDesignSwingsUpAnyFeasibleRig(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"small", "softest-belt", "voltage"})
  void theDerivedDesignSwingsUpAnyFeasibleRig(String name) {
    RigSpec rig = Rigs.madeUp(name);
    Design design = new Tuner(rig, true, 0).design();
    Score score =
        new Evaluation(rig, Start.HANGING, 12, 10, 0, 1).run(plant -> Rivals.baseline(design));
    assertEquals(1, score.successRate(), score.toString());
  }

  @Test
  void aHeavyPoleIsSwungUpOnHalfTheForce() {
    RigSpec rig = driven(RigSpec.DriveKind.FORCE, 15);
    Design design = new Tuner(rig, true, 0).design();
    Evaluation test = new Evaluation(rig, Start.HANGING, 12, 8, 0, 1);
    assertEquals(1, test.run(plant -> Rivals.baseline(design)).successRate());
  }

  @Test
  void theTextbookTaskIsBalancedFromPositionAlone() {
    RigSpec rig = Rigs.CLASSIC.withSpread(0.1);
    Design design = new Tuner(rig, true, 0).design();
    assertFalse(design.swingsUp());
    Evaluation test = new Evaluation(rig, Start.UPRIGHT, 20, 100, 0, 1);
    assertEquals(1, test.run(plant -> Rivals.baseline(design)).successRate());
  }

  @Test
  void aNetworkTrainedHereBeatsTheFilterThatItStartedAs() {
    RigSpec rig = Rigs.MODEL.rig();
    // A filter tuned for the ideal rig leaves much to learn, so a short training shows it.
    Design design =
        Design.of(Rigs.MODEL).with(Trim.NONE).with(Tuning.derived(rig.withRoughness(0.15)));
    var trained = EstimatorTrainer.train(design, 32, 600_000, 1, Progress.SILENT);
    Trial trial = new Trial(rig, List.of(Start.HANGING), 64, 6, 2);
    double before = trial.run(design, null).angleErrorRad();
    double after = trial.run(trained.design(), trained.network()).angleErrorRad();
    assertTrue(after < 0.9 * before, before + " to " + after);
  }

  @Test
  void aSearchWhoseCostFailsSaysSo() {
    double[] ones = Search.filled(3, 1);
    assertThrows(
        IllegalStateException.class,
        () -> Search.minimise((point, seed) -> Double.NaN, ones, ones, 2, 0, done -> {}));
  }

  @Test
  void aControllerForAnotherRigIsSeenToFail() {
    RigSpec faint = Rigs.REFERENCE.with(new RigSpec.Pole(0.05, 0.5, 0.02, 0));
    Score score =
        new Evaluation(faint, Start.HANGING, 10, 10, 0, 3)
            .run(plant -> Controllers.create(Rigs.MODEL));
    assertEquals(0, score.successRate());
    assertEquals(1 - Math.pow(0.025, 0.1), score.successHigh(), 1e-6);
  }

  @Test
  void aWeakMotorGetsNoSwingUpAndAStepperNoDesign() {
    assertFalse(new Tuner(driven(RigSpec.DriveKind.FORCE, 1.2), true, 0).design().swingsUp());
    assertThrows(
        BadInputException.class, () -> new Tuner(driven(RigSpec.DriveKind.STEPPER, 30), true, 0));
  }
}
