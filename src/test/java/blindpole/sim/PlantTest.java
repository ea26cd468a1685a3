package blindpole.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.RigSpec.Belt;
import blindpole.rig.RigSpec.Cart;
import blindpole.rig.RigSpec.Drive;
import blindpole.rig.RigSpec.DriveKind;
import blindpole.rig.RigSpec.Loop;
import blindpole.rig.RigSpec.Pole;
import blindpole.rig.Start;
import blindpole.rig.State;
import blindpole.rig.VirtualClock;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlantTest {
  /** The reference rig with no friction, belt, cogging or lag. */
  private static final RigSpec IDEAL =
      Rigs.REFERENCE
          .with(new Cart(0.5, 20, 0, 0, 1, 0))
          .with(new Pole(1, 0.27, 0.078, 0))
          .with(new Drive(DriveKind.FORCE, 30, 15, 0, 0, 0, 0, 0.002))
          .withBelt(null);

  private static double energy(State s) {
    return 1.5 * s.speed * s.speed / 2
        + 0.27 * Math.cos(s.angle) * s.speed * s.rate
        + 0.078 * s.rate * s.rate / 2
        + 9.81 * 0.27 * Math.cos(s.angle);
  }

  private static double momentum(State s) {
    return 1.5 * s.speed + 0.27 * Math.cos(s.angle) * s.rate;
  }

  /** The mean time between upward zero crossings of a signal. */
  private static double period(Plant plant, DoubleSupplier signal, double step) {
    double first = Double.NaN;
    int crossings = 0;
    for (double t = step, before = signal.getAsDouble(); ; t += step) {
      plant.advance(0, step);
      double now = signal.getAsDouble();
      if (before < 0 && now >= 0) {
        double at = t - step * now / (now - before);
        first = crossings == 0 ? at : first;
        if (crossings++ == 5) {
          return (at - first) / 5;
        }
      }
      before = now;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FORCE", "VOLTAGE"})
  void onlyAVoltageDriveBrakesOnceItIsCut(RigSpec.DriveKind kind) {
    RigSpec rig = Rigs.madeUp("voltage").with(kind).with(RigKey.COULOMB, 0).with(RigKey.VISCOUS, 0);
    Simulation simulation = new Simulation(new Plant(rig), new SplittableRandom(0));
    simulation.plant().place(0, 0.1, Math.PI, 0);
    new SimRig(simulation, new VirtualClock()).stop();
    simulation.advanceTo(500_000_000);
    double share = simulation.plant().state().x / 0.05;
    assertTrue(kind == RigSpec.DriveKind.VOLTAGE ? share < 0.7 : share > 0.99, "went " + share);
  }

  @Test
  void conservesEnergyAndMomentumThroughWideSwings() {
    Plant plant = new Plant(IDEAL);
    plant.place(0, 0, 0.5, 0);
    double start = energy(plant.state());
    for (int tick = 0; tick < 1000; tick++) {
      plant.advance(0, 0.01);
      assertEquals(start, energy(plant.state()), 0.002 * 2 * 9.81 * 0.27);
      assertEquals(0, momentum(plant.state()), 0.005);
    }
  }

  @Test
  void aFreeCartSwingsAtTheCoupledFrequency() {
    Plant plant = new Plant(IDEAL);
    plant.place(0, 0, Math.PI + 0.01, 0);
    double expected = 2 * Math.PI * Math.sqrt(1 - IDEAL.coupling()) / IDEAL.poleFrequency();
    assertEquals(expected, period(plant, () -> plant.state().angle - Math.PI, 0.01), 1e-3);
  }

  @Test
  void aStuckCartDoesNotMoveAndThePoleSwingsAsIfClamped() {
    Plant plant = new Plant(IDEAL.with(new Cart(0.5, 1, 0, 0.8, 1.3, 0)));
    plant.place(0.1, 0, Math.PI + 0.05, 0);
    double expected = 2 * Math.PI / IDEAL.poleFrequency();
    assertEquals(expected, period(plant, () -> plant.state().angle - Math.PI, 0.01), 1e-3);
    assertEquals(0.1, plant.state().x);
  }

  @Test
  void breakingAwayTakesMoreThanSliding() {
    Plant plant = new Plant(IDEAL.with(new Cart(0.5, 20, 0, 0.8, 1.3, 0)));
    plant.advance(1, 1);
    assertEquals(0, plant.state().x);
    plant.place(0, 1, Math.PI, 0);
    plant.advance(1, 1);
    assertEquals(1.5 + 0.2, momentum(plant.state()), 1e-3);
  }

  @Test
  void theBeltRingsAtItsNaturalFrequency() {
    Plant plant = new Plant(IDEAL.withBelt(new Belt(15000, 0.125, 0)));
    plant.advance(5, 0.002);
    double carriageKg = 1.5 * (1 - IDEAL.coupling()) - 0.125;
    double expected = 2 * Math.PI / Math.sqrt(15000 * (1 / 0.125 + 1 / carriageKg));
    assertEquals(expected, period(plant, () -> plant.shaftM() - plant.state().x, 1e-4), 1e-5);
  }

  @Test
  void aVoltageDriveSettlesWhereBackEmfMeetsTheCommandLessTheDeadBand() {
    Plant plant = new Plant(IDEAL.with(new Drive(DriveKind.VOLTAGE, 30, 15, 0.001, 1, 8, 0, 1)));
    plant.advance(5, 15);
    assertEquals((5 - 1) / 8.0, plant.state().speed, 1e-3);
  }

  @Test
  void aTiltedTrackAndAPushAddTheirMomentum() {
    Plant plant = new Plant(IDEAL.with(new Cart(0.5, 20, 0, 0, 1, 0.01)));
    plant.push(0.3);
    assertEquals(0.3, momentum(plant.state()), 1e-9);
    plant.advance(0, 1);
    assertEquals(0.3 + 1.5 * 9.81 * 0.01, momentum(plant.state()), 1e-3);
  }

  @Test
  void anEndStopHoldsTheCartAndRecordsTheImpact() {
    Plant plant = new Plant(IDEAL.with(new Cart(0.5, 1, 0, 0, 1, 0)));
    plant.place(0.4, 1, Math.PI, 0);
    plant.advance(0, 0.101);
    assertEquals(1, plant.worstImpact(), 1e-6);
    assertTrue(plant.state().x <= 0.5 && plant.state().speed < 0);
  }

  /** The equations of Barto, Sutton and Anderson (1983), with Gymnasium's constants and step. */
  @Test
  void theClassicRigAgreesWithGymnasiumStepForStep() {
    SplittableRandom random = new SplittableRandom(3);
    Plant plant = new Plant(Rigs.CLASSIC);
    plant.place(0.02, -0.01, 0.03, 0.04);
    State s = new State();
    s.set(plant.state());
    for (int step = 0; step < 60; step++) {
      double force = random.nextBoolean() ? 10 : -10;
      double sin = Math.sin(s.angle);
      double cos = Math.cos(s.angle);
      double temp = (force + 0.05 * s.rate * s.rate * sin) / 1.1;
      double turning = (9.8 * sin - cos * temp) / (0.5 * (4.0 / 3 - 0.1 * cos * cos / 1.1));
      double acceleration = temp - 0.05 * turning * cos / 1.1;
      s.set(
          s.x + 0.02 * s.speed,
          s.speed + 0.02 * acceleration,
          s.angle + 0.02 * s.rate,
          s.rate + 0.02 * turning);
      plant.advance(force / 3, 0.02);
      assertEquals(s.x, plant.state().x, 1e-9);
      assertEquals(s.speed, plant.state().speed, 1e-9);
      assertEquals(s.angle, plant.state().angle, 1e-9);
      assertEquals(s.rate, plant.state().rate, 1e-9);
    }
  }

  @Test
  void aCommandActsAfterADelayThatIsNoWholeTick() {
    Plant plant = new Plant(IDEAL.with(new Loop(100, 0.0137, 0, 0)));
    Simulation simulation = new Simulation(plant, new SplittableRandom(0));
    simulation.command(10);
    simulation.advanceTo(10_000_000);
    assertEquals(0, momentum(plant.state()), 1e-9);
    simulation.advanceTo(20_000_000);
    assertEquals(10 * 0.0063, momentum(plant.state()), 1e-6);
  }

  @Test
  void theSeedDecidesEverything() {
    assertEquals(wanderFor(7), wanderFor(7));
    assertNotEquals(wanderFor(7), wanderFor(8));
  }

  private static long wanderFor(long seed) {
    Simulation simulation = Simulation.draw(Rigs.REFERENCE, Start.SWINGING, seed);
    simulation.command(1.5);
    simulation.advanceTo(300_000_000);
    return simulation.counts();
  }
}
