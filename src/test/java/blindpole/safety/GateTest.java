package blindpole.safety;

import static blindpole.safety.Bench.COUNT_M;
import static blindpole.safety.Bench.LIMITS;
import static blindpole.safety.Bench.MAX_N;
import static blindpole.safety.Bench.RIG;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.RigSpec;
import blindpole.rig.Sample;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  private final Bench bench = Bench.homed(RIG);

  /** The number of the tick, from 1, at which the gate cuts; it must name {@code fault}. */
  private static int ticksUntil(
      Fault fault, Bench bench, IntToDoubleFunction positionM, double askedN) {
    int ticks = 0;
    while (ticks < 10_000) {
      double forceN = bench.tick(positionM.applyAsDouble(ticks++), askedN);
      if (bench.gate.ended()) {
        assertEquals(0, forceN);
        break;
      }
    }
    assertEquals(fault, bench.gate.fault());
    return ticks;
  }

  private static double trembling(int tick) {
    return tick % 2 * 0.001;
  }

  @Test
  void everyForceIsDeniedDisarmedAndLimitedArmed() {
    double homingN = bench.gate.limits().homingN();
    for (double askedN = -100; askedN <= 100; askedN += 0.5) {
      assertEquals(0, new Bench(RIG).tick(0, askedN));
      assertEquals(Math.clamp(askedN, -homingN, homingN), Bench.homing(RIG).tick(0, askedN));
      Bench homed = Bench.homed(RIG);
      assertEquals(Math.clamp(askedN, -MAX_N, MAX_N), homed.tick(0, askedN));
      assertFalse(homed.gate.braking());
      assertEquals(10 * Math.signum(askedN), Bench.homed(Rigs.CLASSIC).tick(0, askedN));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void aForceThatIsNotANumberTrips(double askedN) {
    assertEquals(0, bench.tick(0, askedN));
    assertStopping(Fault.NON_FINITE, bench);
  }

  private static void assertStopping(Fault fault, Bench bench) {
    assertTrue(bench.gate.stopping() && bench.gate.driving() && !bench.gate.ended());
    assertEquals(fault, bench.gate.fault());
  }

  /** The number of the tick, from 1, at which the gate starts a stop for {@code fault}. */
  private static int ticksUntilStop(
      Fault fault, Bench bench, IntToDoubleFunction positionM, double askedN) {
    int ticks = 0;
    while (ticks < 10_000 && bench.gate.fault() == null) {
      bench.tick(positionM.applyAsDouble(ticks++), askedN);
    }
    assertStopping(fault, bench);
    return ticks;
  }

  @Test
  void aStopPermitsForceForTenSecondsAndCannotBeUndone() {
    IntStream.range(0, 300).forEach(tick -> bench.tick(0, 0));
    bench.gate.stop(Fault.HOMING);
    bench.gate.disarm();
    bench.gate.arm();
    assertEquals(3, bench.tick(0, 3));
    bench.gate.stop(Fault.TRAVEL);
    assertEquals(999, ticksUntil(Fault.HOMING, bench, GateTest::trembling, 1));
  }

  @Test
  void aDriveWithTwoForcesIsCutAndNeverStopped() {
    assertEquals(1, ticksUntil(Fault.NON_FINITE, Bench.homed(Rigs.CLASSIC), tick -> 0, NaN));
  }

  @ParameterizedTest
  @CsvSource({
    "RUNAWAY, FROZEN, FROZEN",
    "RUNAWAY, REVERSED, REVERSED",
    "OVERRUN, DEVICE_ERROR, OVERRUN",
    ", DEVICE_ERROR, DEVICE_ERROR"
  })
  void aCutEndsAStopAndOnlyAFailedEncoderReplacesItsCause(Fault first, Fault second, Fault named) {
    bench.gate.stop(first);
    bench.sample.fault = second;
    assertEquals(1, ticksUntil(named, bench, tick -> 0, 1));
  }

  @Test
  void whileDisarmedTheCartMayBeLeftAtAnEndAndThenDrivenOffIt() {
    IntStream.range(0, 6).forEach(tick -> bench.tick(0.995, -1));
    IntStream.range(0, 2).forEach(tick -> bench.tick(0.995, 0));
    bench.gate.disarm();
    bench.periodNanos = 5_000_000_000L;
    bench.sample.limitSwitch = 1;
    assertEquals(0, bench.tick(0.995, -5));
    bench.periodNanos = 10_000_000;
    bench.gate.arm();
    assertEquals(-5, bench.tick(0.995, -5));
    bench.sample.limitSwitch = 0;
    bench.tick(1.001, -5);
    bench.tick(0.999, -5);
    assertNull(bench.gate.fault());
    bench.tick(1.001, -5);
    assertStopping(Fault.TRAVEL, bench);
  }

  @Test
  void armingAgainForgetsAnUnansweredPush() {
    for (int round = 0; round < 3; round++) {
      for (int tick = 0; tick < 4; tick++) {
        assertEquals(10, bench.tick(0, 10));
      }
      bench.gate.disarm();
      bench.gate.arm();
    }
  }

  @Test
  void whileDisarmedOnlyALongSilenceIsStale() {
    bench.tick(0, 0);
    bench.gate.disarm();
    assertEquals(51, ticksUntil(Fault.STALE, bench, tick -> NaN, 1));
  }

  @Test
  void aControllerThatFightsTheBrakeOrPumpsWhileCalmingIsStopped() {
    assertEquals(9, ticksUntilStop(Fault.RUNAWAY, bench, tick -> 0.94 + 0.002 * tick, 5), 1);
    assertTrue(bench.gate.lastChance());
    for (Phase phase : new Phase[] {Phase.CALM, Phase.LOWER}) {
      Bench calming = Bench.homed(RIG);
      calming.gate.during(phase);
      assertFalse(calming.gate.lastChance());
      // (40 − 9) W for 8.4 J, forgotten in 0.8 s, once the cart is out of the outer half.
      assertEquals(
          10 + 33, ticksUntilStop(Fault.RUNAWAY, calming, tick -> 0.01 * tick - 0.595, MAX_N), 1);
    }
  }

  @Test
  void anEncoderThatGivesOnlyNoiseIsFrozen() {
    assertEquals(30, ticksUntil(Fault.FROZEN, bench, tick -> tick % 3 * COUNT_M, 3));
  }

  @Test
  void theFirstCauseIsLatchedAndItCannotBeArmedAgain() {
    bench.sample.fault = Fault.EMERGENCY_STOP;
    bench.tick(0, 1);
    bench.sample.fault = Fault.DISCONNECTED;
    bench.tick(0, NaN);
    bench.sample.fault = null;
    bench.gate.arm();
    assertEquals(1, ticksUntil(Fault.EMERGENCY_STOP, bench, tick -> 0, 1));
  }

  @Test
  void troubleAfterANormalStopIsNoFault() {
    bench.gate.cut(null);
    bench.gate.cut(Fault.FROZEN);
    assertEquals(1, ticksUntil(null, bench, tick -> 5, NaN));
  }

  @Test
  void aSwitchIsAnEndWhileHomingAndAFaultAfter() {
    Bench homing = Bench.homing(RIG);
    homing.sample.limitSwitch = -1;
    assertEquals(1, homing.tick(5, 1));
    bench.sample.limitSwitch = -1;
    assertEquals(1, ticksUntil(Fault.LIMIT_SWITCH, bench, tick -> 0, 1));
  }

  @Test
  void theLoopMayFallBehindByFiftyMillisecondsAndThenMustStop() {
    bench.tick(0, 0);
    bench.periodNanos = 60_000_000;
    assertEquals(1, bench.tick(0, 1));
    bench.periodNanos++;
    assertEquals(1, ticksUntilStop(Fault.OVERRUN, bench, tick -> 0, 1));
    bench.periodNanos = 160_000_000;
    assertEquals(1, bench.tick(0, 1));
    bench.periodNanos++;
    assertEquals(1, ticksUntil(Fault.OVERRUN, bench, tick -> 0, 1));
  }

  @Test
  void withoutAReadingTheLastForceIsHeldAndThenCut() {
    bench.tick(0, 2);
    assertEquals(2, bench.tick(NaN, 30));
    assertEquals(2, bench.tick(Double.POSITIVE_INFINITY, 30));
    assertEquals(2, bench.tick(NaN, 30));
    assertEquals(3, bench.tick(COUNT_M, 3));
    assertEquals(4, ticksUntil(Fault.STALE, bench, tick -> NaN, 1));
  }

  @Test
  void staleIsThreeAndAHalfPeriodsButAtLeast35Milliseconds() {
    RigSpec slow = RIG.with(new RigSpec.Loop(50, 0.01, 0, 0));
    RigSpec fast = RIG.with(new RigSpec.Loop(500, 0.01, 0, 0));
    assertEquals(5, ticksUntil(Fault.STALE, Bench.homed(slow), tick -> NaN, 1));
    assertEquals(19, ticksUntil(Fault.STALE, Bench.homed(fast), tick -> NaN, 1));
  }

  @Test
  void aStallExcusesOneMissingReadingAndNoMore() {
    Gate gate = new Gate(RIG);
    gate.arm();
    Sample sample = new Sample();
    gate.observe(sample, true, 0);
    gate.observe(sample, false, 48_000_000);
    assertNull(gate.fault());
    gate.observe(sample, false, 50_000_000);
    assertEquals(Fault.STALE, gate.fault());
  }

  @Test
  void fullForceIsNotHeldForLongWithoutAReading() {
    Bench fast = Bench.homed(RIG.with(new RigSpec.Loop(500, 0.001, 0, 0)));
    for (int tick = 0; tick < 10; tick++) {
      fast.tick(0, MAX_N);
    }
    assertEquals(11, ticksUntil(Fault.STALE, fast, tick -> NaN, 0), 1);
  }

  @Test
  void aJumpTrips() {
    assertEquals(4, ticksUntil(Fault.JUMP, bench, tick -> tick < 3 ? 0 : -0.04, 0));
  }

  @Test
  void aFrozenEncoderTripsWhateverTheForce() {
    assertEquals(12, ticksUntil(Fault.FROZEN, bench, tick -> 0, 0.01));
    assertEquals(5, ticksUntil(Fault.FROZEN, Bench.homed(RIG), tick -> 0, -MAX_N + 1));
    assertEquals(61, ticksUntil(Fault.FROZEN, Bench.homing(RIG), tick -> 0, MAX_N), 1);
  }

  @Test
  void aStillCartWithNoForceIsLeftAlone() {
    for (int tick = 0; tick < 1000; tick++) {
      assertEquals(0, bench.tick(0.3, 0));
    }
    assertTrue(bench.gate.driving());
  }

  @Test
  void aCartThatMovesAgainstTheForceTripsSoonerDuringAStop() {
    Bench stopping = Bench.homed(RIG);
    stopping.gate.stop(null);
    assertTrue(ticksBackwards(stopping) < ticksBackwards(bench));
  }

  private static int ticksBackwards(Bench bench) {
    double positionM = 0;
    double speed = 0;
    double earlierN = 0;
    int tick = 0;
    for (; tick < 100 && !bench.gate.ended(); tick++) {
      speed -= earlierN * 0.01;
      positionM += speed * 0.01;
      earlierN = bench.sentN;
      bench.tick(positionM, 10);
    }
    assertEquals(Fault.REVERSED, bench.gate.fault());
    return tick;
  }

  @Test
  void overloadFollowsTheHeatingOfAWinding() {
    // 40² (1 − exp(−t / 15 s)) = 20² at 4.315 s.
    int ticks = 0;
    while (bench.gate.fault() == null && ticks < 1000) {
      bench.shake(ticks++);
    }
    assertStopping(Fault.OVERLOAD, bench);
    assertEquals(433, ticks);
    while (bench.gate.driving() && ticks < 1000) {
      bench.shake(ticks++);
    }
    // It is 23² at 6.02 s.
    assertEquals(603, ticks, 1);
    Bench steady = Bench.homed(RIG);
    for (int tick = 0; tick < 100_000; tick++) {
      steady.tick(trembling(tick), tick % 2 == 0 ? 20 : -20);
    }
    assertNull(steady.gate.fault());
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aCartThatRattlesButGoesNowhereIsPinned(int way) {
    // 20 N s, at 30 N less the breakaway and the drag of 0.1 m/s.
    double seconds = 20 / (30 - LIMITS.breakawayN() - 0.3);
    assertEquals(100 * seconds, ticksUntil(Fault.FROZEN, bench, GateTest::trembling, way * 30), 1);
  }

  @Test
  void theTrackIsTheShorterOfTheMeasuredOneAndTheFiles() {
    for (double travelM : new double[] {1.9, 2.1}) {
      double endM =
          Bench.edge(
              5,
              3,
              positionM -> {
                Bench shifted = Bench.homing(RIG);
                shifted.gate.homed(5, travelM);
                shifted.tick(positionM, 0);
                return shifted.gate.fault() == Fault.TRAVEL;
              });
      assertEquals(5 - Math.min(travelM, 2) / 2 - COUNT_M, endM, 1e-9);
    }
  }

  @Test
  void brakingOverridesTheForceAndIsNoFault() {
    bench.tick(0.88, 0);
    assertEquals(-MAX_N, bench.tick(0.9, 5));
    assertTrue(bench.gate.braking());
    assertEquals(-3, bench.tick(0.89, -3));
    assertFalse(bench.gate.braking());
    assertNull(bench.gate.fault());
  }

  @Test
  void aCartThatHasLongBeenMovingIsBrakedAsTheWholeMass() {
    Bench longer = Bench.homed(RIG.with(new RigSpec.Cart(0.8, 12, 2, 2, 1.25, 0)));
    int tick = 0;
    while (tick < 1000 && longer.tick(-5 + 0.02 * tick, 0) == 0) {
      tick++;
    }
    // At 2 m/s the whole stops in 0.14 m. The cart alone would in 0.04 m, from 5.49 m.
    assertEquals(5.39, -5 + 0.02 * tick, 0.02);
  }

  @Test
  void homingMayOnlySlowAFastCart() {
    for (int way : new int[] {-1, 1}) {
      double fastM =
          Bench.edge(
              0,
              0.02,
              stepM -> {
                Bench homing = Bench.homing(RIG);
                homing.tick(0, 0);
                return homing.tick(way * stepM, way) == 0;
              });
      assertEquals(Limits.HOMING_SPEED * 0.01, fastM, 1e-9);
      Bench homing = Bench.homing(RIG);
      homing.tick(0, 0);
      assertEquals(-way * LIMITS.homingN(), homing.tick(way * 0.015, -way * MAX_N));
      assertEquals(way * (LIMITS.homingN() + 3 * 0.5), homing.tick(way * 0.02, way * MAX_N), 1e-9);
    }
  }
}
