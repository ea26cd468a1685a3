package blindpole.control;

import static blindpole.rig.Phase.BALANCE;
import static blindpole.rig.Phase.CALM;
import static blindpole.rig.Phase.LOWER;
import static blindpole.rig.Phase.OFF;
import static blindpole.rig.Phase.RECOVER;
import static blindpole.rig.Phase.SWING_UP;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import blindpole.rig.State;
import blindpole.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default controller alone, without the safety gate behind it. */
class LifeCycleTest {
  private final Controller controller = Controllers.create(Rigs.MODEL);
  private final List<Phase> phases = new ArrayList<>();
  private Simulation simulation;
  private State truth;

  private void begin(Start start, int retries, long seed) {
    simulation = Simulation.draw(Rigs.MODEL.rig(), start, seed);
    truth = simulation.plant().state();
    controller.reset(start, retries);
    phases.clear();
  }

  private void fly(double seconds) {
    for (int tick = 0; tick < seconds * 100; tick++) {
      step(simulation.reading());
    }
  }

  private void step(double reading) {
    double force = controller.command(reading);
    controller.applied(force);
    simulation.command(force);
    simulation.advanceTo(simulation.nanos() + 10_000_000);
    if (phases.isEmpty() || phases.getLast() != controller.phase()) {
      phases.add(controller.phase());
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void calmsSwingsUpFollowsASetPointAndLowers(long seed) {
    begin(Start.SWINGING, 0, seed);
    fly(12);
    controller.setPoint(0.15);
    fly(6);
    assertEquals(0.15, truth.x, 0.07);
    controller.setPoint(-5);
    fly(8);
    assertEquals(-0.225, truth.x, 0.07);
    assertEquals(0, truth.lean(), 0.2);
    controller.lower();
    fly(12);
    assertEquals(List.of(CALM, SWING_UP, BALANCE, LOWER, CALM, OFF), phases);
    assertNull(controller.fault());
    assertEquals(Math.PI, truth.lean(), 0.1);
    assertEquals(0, simulation.plant().worstImpact());
  }

  @Test
  void triesAgainAfterAFallOnlyAsOftenAsAllowed() {
    begin(Start.UPRIGHT, 1, 5);
    fly(3);
    simulation.plant().push(2);
    fly(20);
    assertEquals(List.of(BALANCE, RECOVER, CALM, SWING_UP, BALANCE), phases);
    assertNull(controller.fault());
    phases.clear();
    simulation.plant().push(-2);
    fly(20);
    assertEquals(List.of(BALANCE, RECOVER, CALM, OFF), phases);
    assertEquals(Fault.FALLEN, controller.fault());
    assertEquals(0, controller.command(0.1));
  }

  @Test
  void givesUpThePoleWhenWarnedOfARunaway() {
    begin(Start.UPRIGHT, 0, 5);
    fly(1);
    controller.runningAway();
    fly(0.01);
    assertEquals(List.of(BALANCE, RECOVER), phases);
    assertEquals(Fault.FALLEN, controller.fault());
  }

  @Test
  void theEstimateStaysFiniteThroughAnyFall() {
    for (int seed = 0; seed < 150; seed++) {
      begin(Start.UPRIGHT, 1, seed);
      fly(0.5);
      simulation.plant().push(0.02 * (seed - 75));
      for (int tick = 0; tick < 150; tick++) {
        step(simulation.reading());
        assertTrue(Double.isFinite(controller.estimate().angle + controller.innovation()));
      }
    }
  }

  @Test
  void noticesAPoleThatIsNotWhereItWasPromised() {
    begin(Start.HANGING, 0, 6);
    controller.reset(Start.UPRIGHT, 0);
    simulation.plant().push(0.3);
    fly(3);
    assertEquals(Fault.FALLEN, controller.fault());
  }

  @Test
  void balancesThroughLostAndWildReadings() {
    begin(Start.HANGING, 0, 7);
    step(Double.NaN);
    for (int tick = 0; tick < 2000; tick++) {
      double wild = tick % 300 == 299 ? 0.001 : 0;
      step(tick % 37 > 34 ? Double.NaN : simulation.reading() + wild);
    }
    assertEquals(List.of(SWING_UP, BALANCE), phases);
    assertEquals(0, truth.lean(), 0.2);
  }

  @Test
  void theSameReadingsGiveTheSameForcesWhateverCameBefore() {
    begin(Start.SWINGING, 3, 8);
    fly(9);
    controller.lower();
    Controller fresh = Controllers.create(Rigs.MODEL);
    fresh.reset(Start.HANGING, 0);
    controller.reset(Start.HANGING, 0);
    for (int tick = 0; tick < 100; tick++) {
      double force = fresh.command(tick * 1e-4);
      assertEquals(force, controller.command(tick * 1e-4));
      fresh.applied(force);
      controller.applied(force);
    }
  }

  @Test
  void theBelievedPoleStaysWhereTheSwingUpLeftIt() {
    begin(Start.HANGING, 0, 0);
    fly(20);
    Belief early = new Belief();
    controller.belief(early);
    fly(1200);
    Belief late = new Belief();
    controller.belief(late);
    assertNull(controller.fault());
    assertEquals(1, late.pendulumLengthM / early.pendulumLengthM, 0.005);
    assertEquals(1, late.reachM / early.reachM, 0.01);
  }

  /** For two seconds a share of the exchanges are late, reading and command, and do not say so. */
  @ParameterizedTest
  @CsvSource({"0.1, 4.5e6", "0.5, 2e6"})
  void ridesOutABurstOfLateExchanges(double share, double latestNanos) {
    for (int seed = 0; seed < 20; seed++) {
      begin(Start.HANGING, 0, seed);
      fly(7);
      SplittableRandom random = new SplittableRandom(seed);
      for (long tick = 700; tick < 1100; tick++) {
        boolean late = tick < 900 && random.nextDouble() < share;
        simulation.advanceTo(
            tick * 10_000_000 + (late ? (long) random.nextDouble(latestNanos) : 0));
        double force = controller.command(simulation.reading());
        controller.applied(force);
        simulation.command(force);
      }
      assertNull(controller.fault(), "seed " + seed);
    }
  }
}
