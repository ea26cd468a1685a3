package blindpole.runtime;

import static blindpole.Rigs.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.control.Controllers;
import blindpole.control.Homing;
import blindpole.rig.Fault;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.Sample;
import blindpole.rig.Start;
import blindpole.sim.Plant;
import blindpole.sim.Simulation;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Homing through the tick and its gate, on a device whose zero is anywhere. */
class HomingTest {
  private static final double ZERO_M = 37.2;

  private Plant plant;
  private Tick tick;
  private double furthestM;
  private double pathM;

  private Homing home(RigSpec rig, Simulation simulation, Consumer<Sample> device) {
    plant = simulation.plant();
    Sample sample = new Sample();
    tick = new Tick(rig, new GivenRig(sample), Controllers.create(Rigs.MODEL), Tick.NO_LOG);
    tick.arm(Start.SWINGING, 0, true);
    double startM = plant.state().x;
    for (; !tick.homing().done(); sample.timeNanos += rig.loop().periodNanos()) {
      double beforeM = plant.state().x;
      simulation.advanceTo(sample.timeNanos);
      pathM += Math.abs(plant.state().x - beforeM);
      furthestM = Math.max(furthestM, Math.abs(plant.state().x - startM));
      sample.positionM = ZERO_M + simulation.reading();
      sample.fresh = !Double.isNaN(sample.positionM);
      device.accept(sample);
      if (!tick.step(sample.timeNanos, sample.timeNanos)) {
        break;
      }
      simulation.command(tick.record().appliedN);
    }
    return tick.homing();
  }

  private Homing home(Consumer<Sample> device) {
    return home(REFERENCE, Simulation.draw(REFERENCE, Start.HANGING, 0), device);
  }

  @ParameterizedTest
  @ValueSource(strings = {"even", "heavy", "rod", "small", "softest-belt", "voltage"})
  void findsTheTrackFromAnywhereWithThePoleSwinging(String name) {
    RigSpec rig = Rigs.madeUp(name).withSpread(0.3);
    for (int seed = 0; seed < 9; seed++) {
      Simulation simulation = Simulation.draw(rig, Start.SWINGING, seed);
      if (seed < 3) {
        simulation.plant().place((seed - 1) * rig.halfTravelM(), 0, Math.PI, 0);
      }
      Homing homing = home(rig, simulation, sample -> {});
      assertNull(tick.fault());
      assertEquals(rig.cart().travelM(), homing.travelM(), 0.003);
      assertEquals(ZERO_M, homing.middleM(), 0.002);
      assertEquals(0, plant.state().x, 0.05);
      assertTrue(plant.worstImpact() < 0.6);
    }
  }

  @Test
  void limitSwitchesAreEnds() {
    Homing homing =
        home(
            sample -> {
              double x = plant.state().x;
              sample.limitSwitch = Math.abs(x) > 0.42 ? (int) Math.signum(x) : 0;
            });
    assertNull(tick.fault());
    assertEquals(0.84, homing.travelM(), 0.01);
    assertEquals(0, plant.worstImpact(), 0.3);
  }

  /** Heavy, on a belt so soft that a quick shake moves the motor the wrong way. */
  private static final RigSpec SOFT =
      REFERENCE.map(
          key ->
              switch (key) {
                case CART_MASS, POLE_MASS, POLE_INERTIA, MAX_FORCE, CONTINUOUS_FORCE ->
                    4 * key.of(REFERENCE);
                case COULOMB -> 1.6;
                case BELT_STIFFNESS -> 20_000;
                default -> key.of(REFERENCE);
              });

  private static Stream<RigSpec> roughRigs() {
    return Stream.of(REFERENCE, SOFT, Rigs.madeUp("voltage")).map(rig -> rig.withRoughness(1));
  }

  @ParameterizedTest
  @MethodSource("roughRigs")
  void reversedSignsAreFoundWithinTwoCentimetres(RigSpec rig) {
    for (int seed = 0; seed < 20; seed++) {
      Simulation simulation = Simulation.draw(rig, Start.HANGING, seed);
      home(rig, simulation, sample -> sample.positionM = -sample.positionM);
      assertEquals(Fault.REVERSED, tick.fault());
      assertTrue(furthestM < 0.02, () -> "moved " + furthestM);
    }
  }

  @ParameterizedTest
  @MethodSource("roughRigs")
  void theMiddleRepeatsWhereverTheCartStarts(RigSpec rig) {
    for (int seed = 0; seed < 8; seed++) {
      double firstM = home(rig, Simulation.draw(rig, Start.HANGING, seed), sample -> {}).middleM();
      Simulation again = Simulation.draw(rig, Start.HANGING, seed);
      again.plant().place(0.1 * (seed - 4), 0, Math.PI + 0.1, 0);
      // A rig file that leaves out the belt must not make the sign read as reversed.
      RigSpec told = seed % 2 == 0 ? rig : rig.withBelt(null);
      assertEquals(firstM, home(told, again, sample -> {}).middleM(), 1e-4);
      assertNull(tick.fault());
    }
  }

  @ParameterizedTest
  @MethodSource("roughRigs")
  void aPoleLetGoFromUprightIsNoReversal(RigSpec rig) {
    for (int seed = 0; seed < 10; seed++) {
      home(rig, Simulation.draw(rig, Start.UPRIGHT, seed), sample -> {});
      assertNotEquals(Fault.REVERSED, tick.fault());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.04, 0.06})
  void aDelayThatTheFileLeavesOutIsNoFrozenEncoder(double delayS) {
    RigSpec slow = REFERENCE.withRoughness(1).with(RigKey.DELAY, delayS);
    for (int seed = 0; seed < 5; seed++) {
      home(REFERENCE, Simulation.draw(slow, Start.HANGING, seed), sample -> {});
      assertNull(tick.fault());
      home(REFERENCE, Simulation.draw(slow, Start.HANGING, seed), sample -> sample.positionM *= -1);
      assertEquals(Fault.REVERSED, tick.fault());
    }
  }

  @Test
  void aHeavySwingingPoleThatHoldsTheCartIsNoEnd() {
    RigSpec rig = REFERENCE.withRoughness(1);
    RigSpec heavier = rig.scaled(RigKey.POLE_MASS, 2).scaled(RigKey.POLE_INERTIA, 2);
    for (int seed = 0; seed < 60; seed++) {
      Homing homing = home(rig, Simulation.draw(heavier, Start.SWINGING, seed), sample -> {});
      assertNull(tick.fault());
      assertEquals(ZERO_M, homing.middleM(), 0.003);
    }
  }

  @Test
  void anEncoderThatNeverCountsIsFrozen() {
    home(sample -> sample.positionM = ZERO_M);
    assertEquals(Fault.FROZEN, tick.fault());
    assertTrue(furthestM < 0.05);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.25, 0.85, 1.15, 2})
  void aWrongScaleIsRefused(double scale) {
    home(sample -> sample.positionM *= scale);
    assertEquals(Fault.HOMING, tick.fault());
  }

  @Test
  void driftIsMeasuredAndTooMuchIsRefused() {
    assertEquals(0.002 * 1.8, home(sample -> sample.positionM += 0.002 * pathM).driftM(), 5e-4);
    assertNull(tick.fault());
    home(sample -> sample.positionM += 0.01 * pathM);
    assertEquals(Fault.HOMING, tick.fault());
  }
}
