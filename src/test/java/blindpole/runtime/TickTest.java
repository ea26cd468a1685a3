package blindpole.runtime;

import static blindpole.Rigs.MODEL;
import static blindpole.Rigs.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.control.Controllers;
import blindpole.rig.Clock;
import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.Sample;
import blindpole.rig.Start;
import blindpole.rig.VirtualClock;
import blindpole.sim.SimRig;
import blindpole.sim.Simulation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TickTest {
  private static final long MILLI = 1_000_000;

  /** The machine's clock may start anywhere, and wrap. */
  private static final long ORIGIN_NANOS = Long.MAX_VALUE - 15 * MILLI;

  private final Sample sample = new Sample();
  private final GivenRig rig = new GivenRig(sample);
  private final Sabotaged controller = new Sabotaged(Controllers.create(MODEL));
  private final Tick tick = new Tick(REFERENCE, rig, controller, Tick.NO_LOG);

  @BeforeEach
  void arm() {
    tick.arm(Start.UPRIGHT, 0, false);
  }

  /** A tick on a cart that moves at 0.1 m/s, and is read {@code lagMs} after the deadline. */
  private boolean step(long dueMs, long lagMs) {
    sample.fresh = true;
    sample.timeNanos = ORIGIN_NANOS + (dueMs + lagMs) * MILLI;
    sample.positionM = 1e-4 * (dueMs + lagMs);
    return tick.step(ORIGIN_NANOS + dueMs * MILLI, ORIGIN_NANOS + dueMs * MILLI);
  }

  @Test
  void aDevicesUsualLagIsLeftAndALateReadingIsPutBackOnTheGrid() {
    step(0, 2);
    step(10, 2);
    assertEquals(0.0012, controller.positionM, 1e-12);
    step(20, 5);
    assertEquals(0.0022, controller.positionM, 2e-6);
    step(30, 7);
    assertEquals(Double.NaN, controller.positionM);
  }

  @Test
  void aLateCommandIsBookedAsTheMeanForceOverItsTick() {
    VirtualClock clock = new VirtualClock();
    SimRig simulated = new SimRig(Simulation.draw(REFERENCE, Start.HANGING, 0), clock);
    Tick own = new Tick(REFERENCE, simulated, controller, Tick.NO_LOG);
    own.arm(Start.HANGING, 0, false);
    controller.tamper = forceN -> 2 * controller.commands;
    long[] lagsMs = {1, 1, 4, 1};
    double[] bookedN = {2, 4, 0.3 * 4 + 0.7 * 6, 8};
    for (int i = 0; i < lagsMs.length; i++) {
      clock.sleepUntil((10L * i + lagsMs[i]) * MILLI);
      own.step(10L * i * MILLI, clock.nanos());
      assertEquals(2 * (i + 1), own.record().permittedN);
      assertEquals(bookedN[i], own.record().appliedN, 0.01);
    }
  }

  @Test
  void aReadingThatTheControllerDoesNotGetIsMissingForTheGateToo() {
    controller.tamper = forceN -> 0.01 * controller.commands;
    step(0, 0);
    step(10, 7);
    assertEquals(Double.NaN, controller.positionM);
    assertEquals(0.01, tick.record().appliedN);
    for (int dueMs = 20; dueMs < 200; dueMs += 10) {
      assertTrue(step(dueMs, 7));
      assertEquals(1e-4 * (dueMs < 50 ? dueMs : dueMs + 7), controller.positionM, 5e-6);
    }
  }

  @Test
  void aStallIsNotStaleAndItsLateReadingIsLeftOut() {
    step(0, 0);
    assertTrue(step(40, 7));
    assertEquals(Double.NaN, controller.positionM);
    assertTrue(step(50, 0));
    assertEquals(0.005, controller.positionM, 1e-5);
    assertNull(tick.fault());
  }

  @Test
  void theControllerKeepsInStepOverSkippedDeadlinesAndAnOverrunTakesItOut() {
    step(0, 0);
    assertTrue(step(30, 0));
    assertEquals(4, controller.commands);
    assertEquals(20 * MILLI, tick.record().latenessNanos);
    assertTrue(step(100, 0));
    assertEquals(Fault.OVERRUN, tick.fault());
    assertEquals(Phase.STOP, tick.phase());
    assertEquals(4, controller.commands);
    assertFalse(step(300, 0));
  }

  @Test
  void aTickThatWasNeverArmedPowersNothing() {
    Simulation simulation = Simulation.draw(REFERENCE, Start.HANGING, 0);
    SimRig simulated = new SimRig(simulation, new VirtualClock());
    assertFalse(new Tick(REFERENCE, simulated, controller, Tick.NO_LOG).step(0, 0));
    assertEquals(0, simulated.drive(1));
  }

  @Test
  void aRigThatThrowsIsStoppedForGood() {
    Simulation simulation = Simulation.draw(REFERENCE, Start.HANGING, 0);
    SimRig simulated = new SimRig(simulation, new BrokenClock());
    Tick own = new Tick(REFERENCE, simulated, controller, Tick.NO_LOG);
    own.arm(Start.HANGING, 0, false);
    assertEquals(1, simulated.drive(1));
    assertThrows(IllegalStateException.class, () -> own.step(0, 0));
    assertEquals(0, simulated.drive(1));
  }

  private static final class BrokenClock implements Clock {
    @Override
    public long nanos() {
      throw new IllegalStateException();
    }

    @Override
    public void sleepUntil(long deadlineNanos) {}
  }

  @Test
  void aRefusedReadingNeverReachesTheController() {
    step(0, 0);
    sample.positionM = 0.3;
    assertFalse(tick.step(ORIGIN_NANOS + 10 * MILLI, ORIGIN_NANOS + 10 * MILLI));
    assertEquals(Fault.JUMP, tick.fault());
    assertEquals(1, controller.commands);
    assertEquals(0, tick.record().appliedN);
  }
}
