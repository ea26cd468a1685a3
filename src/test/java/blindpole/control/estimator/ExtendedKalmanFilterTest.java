package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.DEAD_BAND;
import static blindpole.control.estimator.Parameters.SIZE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.model.Tuning;
import blindpole.rig.Belief;
import blindpole.rig.Calibration;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.rig.State;
import blindpole.sim.Plant;
import blindpole.sim.Simulation;
import java.util.List;
import java.util.SplittableRandom;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtendedKalmanFilterTest {
  /** Shakes a hanging pole for five seconds, and returns the filter that has watched. */
  private static ExtendedKalmanFilter watch(RigSpec believed, Simulation simulation) {
    ExtendedKalmanFilter filter = new ExtendedKalmanFilter(believed, Tuning.derived(believed));
    filter.clear(simulation.reading());
    filter.restart(Math.PI, 0.02, 0.1, 0.01);
    State truth = simulation.plant().state();
    for (int tick = 0; tick < 500; tick++) {
      double force =
          5 * Math.cos(0.07 * tick) + 3 * Math.cos(0.4 * tick) - 20 * truth.x - 4 * truth.speed;
      filter.applied(force);
      simulation.command(force);
      simulation.advanceTo(simulation.nanos() + 10_000_000);
      filter.update(simulation.reading());
    }
    return filter;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void learnsWhichRigItIsOn(long seed) {
    Simulation simulation =
        Simulation.draw(Rigs.REFERENCE.with(RigKey.DELAY, 0.013), Start.HANGING, seed);
    ExtendedKalmanFilter filter = watch(Rigs.REFERENCE, simulation);
    Belief belief = new Belief();
    filter.model.belief.copyTo(belief);
    Plant plant = simulation.plant();
    assertEquals(0.003, belief.latenessS, 0.0005);
    assertEquals(1, belief.gainPerKg * plant.rig().totalMassKg() / plant.motorGain(), 0.03);
    assertEquals(1, belief.pendulumLengthM / plant.rig().pendulumLengthM(), 0.02);
    assertEquals(0, Math.sin(filter.model.state.angle - plant.state().angle), 0.03);
  }

  @Test
  void learnsAnEncodersErrorAndADeadBandThatItWasNotToldOf() {
    Calibration.Wave twiceATurn = new Calibration.Wave(0.09, 2e-4, 0);
    RigSpec built =
        Rigs.REFERENCE
            .with(RigKey.DEAD_BAND, 0.3)
            .withCalibration(
                new Calibration(
                    List.of(), List.of(), List.of(), List.of(), List.of(twiceATurn), 0, 0, 0));
    double[] believed =
        watch(
                Rigs.REFERENCE.withRoughness(1),
                new Simulation(new Plant(built), new SplittableRandom(1)))
            .model
            .belief
            .values;
    assertEquals(2e-4, believed[Parameters.ENCODER_ERROR + 2], 4e-5);
    assertEquals(0, believed[Parameters.ENCODER_ERROR + 3], 4e-5);
    assertEquals(0.3, believed[DEAD_BAND], 0.12);
  }

  /** One tick of the process model from a state vector. */
  private static ProcessModel stepped(RigSpec rig, double[] from) {
    ProcessModel model = new ProcessModel(rig, new Tuning(new double[0]));
    model.place(from[State.X], from[State.SPEED], from[State.ANGLE], from[State.RATE]);
    System.arraycopy(from, State.SIZE, model.belief.values, State.SIZE, SIZE - State.SIZE);
    for (int i = 0; i < 30; i++) {
      model.applied(4);
    }
    model.advance(Double.NaN);
    return model;
  }

  /** It runs over the whole vector, so a new state whose Jacobian is missing fails here. */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1.3, 2.9, -2})
  void theJacobiansAgreeWithFiniteDifferences(double angle) {
    RigSpec rig = Rigs.REFERENCE.with(RigKey.RATE, 2000);
    double[] centre = new RigBelief(rig, Tuning.derived(rig.withRoughness(1))).values.clone();
    // Friction's share of the load is linearised by its own parameter alone.
    centre[Parameters.LOAD_SHARE] = 0;
    System.arraycopy(new double[] {0.1, 0.4, angle, 2}, 0, centre, 0, State.SIZE);
    ProcessModel model = stepped(rig, centre);
    FilterStep step = new FilterStep();
    model.dynamics.linearise(model.forceN, model.forces.pastSign(), rig.loop().periodS(), step);
    for (int i = 0; i < SIZE; i++) {
      assertTrue(step.cart[i] == 0 || FilterStep.CART_PLACES.contains(i), "the cart's place " + i);
      assertTrue(step.pole[i] == 0 || FilterStep.POLE_PLACES.contains(i), "the pole's place " + i);
      double[] nudged = centre.clone();
      nudged[i] += 1e-6;
      Dynamics moved = stepped(rig, nudged).dynamics;
      double cart = (moved.acceleration - model.dynamics.acceleration) / 1e-6;
      double pole = (moved.angularAcceleration - model.dynamics.angularAcceleration) / 1e-6;
      assertEquals(cart, step.cart[i], 0.01 * Math.abs(cart) + 0.01, "the cart's, by entry " + i);
      assertEquals(
          pole,
          step.pole[i] + step.lever * step.cart[i],
          0.01 * Math.abs(pole) + 0.03,
          "the pole's, by entry " + i);
    }
  }

  @Test
  void theStructuredUpdatesAreTheTextbookOnes() {
    SplittableRandom random = new SplittableRandom(1);
    Covariance covariance = new Covariance();
    RealMatrix p = MatrixUtils.createRealIdentityMatrix(SIZE);
    for (int i = 0; i < SIZE; i++) {
      covariance.addVariance(i, 1);
    }
    for (int round = 0; round < 4; round++) {
      FilterStep step = TextbookFilter.randomStep(random);
      covariance.predict(step);
      step.innovationVariance = covariance.project(step) + step.readingVariance;
      covariance.correct(step);
      p = TextbookFilter.predicted(p, step);
      RealVector reading = MatrixUtils.createRealVector(step.reading);
      RealVector withReading = p.operate(reading);
      p =
          p.subtract(
              withReading.outerProduct(
                  withReading.mapDivide(reading.dotProduct(withReading) + step.readingVariance)));
      for (int i = 0; i < SIZE; i++) {
        assertEquals(withReading.getEntry(i), step.withReading[i], 1e-10);
        assertEquals(p.getEntry(i, i), covariance.variance(i), 1e-10);
      }
    }
  }
}
