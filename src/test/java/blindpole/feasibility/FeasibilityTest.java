package blindpole.feasibility;

import static blindpole.Rigs.CLASSIC;
import static blindpole.Rigs.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.feasibility.Feasibility.Verdict;
import blindpole.rig.Flaw;
import blindpole.rig.RigFile;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.train.Progress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class FeasibilityTest {
  private static final RigSpec SENSORSINI = RigFile.read(Path.of("sensorsini"));

  private static Optional<Advice> advice(RigSpec rig, Predicate<RigSpec> isEasy) {
    return Advice.find(rig, isEasy, isEasy, Progress.SILENT);
  }

  @Test
  void adviceThatOnlySeemsToWorkIsNotGiven() {
    Advice advice =
        Advice.find(SENSORSINI, rig -> true, rig -> rig.coupling() > 0.14, Progress.SILENT)
            .orElseThrow();
    assertTrue(advice.rig().coupling() > 0.14);
  }

  @Test
  void theReferenceIsYesWithRoomToSpare() {
    Feasibility result = Feasibility.of(RigFile.shipped("reference"), Progress.SILENT);
    assertEquals(Verdict.YES, result.verdict());
    Margin margin = result.margin();
    assertTrue(margin.frictionN() > REFERENCE.cart().coulombN(), margin.toString());
    assertTrue(
        margin.roughness() > 1 && margin.roughness() < RigFile.MAX_ROUGHNESS, margin.toString());
    assertTrue(margin.costliestFlaw() != null && !margin.learningHelps(), margin.toString());
  }

  @Test
  void aLightPoleIsLostToItsRailUntilThatIsLearnt() {
    Probe probe =
        new Probe(
            RigFile.shipped("quanser-ip02").with(RigKey.RATE, 100).scaled(RigKey.COULOMB, 2.5),
            false);
    assertFalse(probe.holds(probe.rig));
    Margin margin = Margin.of(probe, false);
    assertEquals(Flaw.RAIL, margin.costliestFlaw());
    assertTrue(margin.learningHelps(), margin.toString());
  }

  @Test
  void aStepperIsRefusedAndToldWhatToUse() {
    RigSpec stepper = REFERENCE.with(RigSpec.DriveKind.STEPPER);
    Feasibility result = Feasibility.of(stepper, Progress.SILENT);
    assertEquals(Verdict.NO, result.verdict());
    assertTrue(result.finding().contains("never shows in the position"));
    assertEquals(REFERENCE, advice(stepper, rig -> true).orElseThrow().rig());
  }

  @Test
  void thePoleZeroBoundIsTheTextbooks() {
    assertEquals(57, Reason.amplification(CLASSIC), 0.5);
    assertEquals(19, Reason.amplification(RigFile.read(Path.of("quanser-ip02"))), 0.5);
    assertEquals(7.2, Reason.amplification(RigFile.read(Path.of("odrive-cartpole"))), 0.1);
  }

  @Test
  void adviceKeepsOnlyTheChangesThatAreNeededAtTheirSmallest() {
    Advice advice =
        advice(SENSORSINI, rig -> rig.coupling() > 0.14 && rig.loop().rateHz() >= 100)
            .orElseThrow();
    assertEquals(
        List.of(
            "add 0.45 kg to the pole at 0.26 m from the pivot",
            "run the loop at 100 Hz, with a delay of 10 ms"),
        advice.changes());
    assertEquals(advice.rig(), RigFile.parse("advice", advice.rigFile()));
    assertEquals(Optional.empty(), advice(SENSORSINI, rig -> false));
  }
}
