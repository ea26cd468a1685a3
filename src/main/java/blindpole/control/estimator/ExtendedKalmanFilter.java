package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.DRY;
import static blindpole.control.estimator.Parameters.ENCODER_ERROR;
import static blindpole.control.estimator.Parameters.GAIN;
import static blindpole.control.estimator.Parameters.LATENESS;
import static blindpole.control.estimator.Parameters.REACH;
import static blindpole.control.estimator.Parameters.SIZE;
import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.SPEED;
import static blindpole.rig.State.X;

import blindpole.model.Gru;
import blindpole.model.Tuning;
import blindpole.model.Tuning.Knob;
import blindpole.rig.RigSpec;
import blindpole.rig.State;
import java.util.Arrays;

/**
 * An extended Kalman filter on the cart's position. It estimates the state and, with it, which rig
 * within the spread this is. Each tick calls {@link #update} and {@link #applied}, and between them
 * may {@link #adjust} it by a network's outputs.
 */
public final class ExtendedKalmanFilter {
  /** The time over which {@link Tuning}'s noises are averaged, s. */
  private static final double NOISE_TIME_S = 0.01;

  /** A lone reading further than this many deviations from its prediction is mistrusted. */
  private static final double OUTLIER = 5;

  /** The standard deviation of an ordinary angle sensor, rad. */
  private static final double ANGLE_SENSOR_RAD = 5e-4;

  final ProcessModel model;
  final Covariance covariance = new Covariance();
  final FilterStep step = new FilterStep();

  /** The innovation in standard deviations. */
  double normalisedInnovation;

  private final RigSpec rig;
  private final Tuning tuning;
  private final State state;
  private final double[] noiseFactors = new double[Gru.OUTPUTS];
  private final double periodS;
  private final double steadyVariance;
  private final double pushUnit;

  public ExtendedKalmanFilter(RigSpec rig, Tuning tuning) {
    this.rig = rig;
    this.tuning = tuning;
    model = new ProcessModel(rig, tuning);
    state = model.state;
    periodS = rig.loop().periodS();
    RigSpec.Encoder encoder = rig.encoder();
    steadyVariance =
        square(encoder.metresPerCount()) / 12
            + square(encoder.noiseM())
            + square(tuning.get(Knob.READING_NOISE));
    pushUnit = tuning.get(Knob.FORCE_NOISE) + 0.1 * model.belief.values[DRY];
  }

  /** Starts with no force on its way and the cart at rest; a {@link #restart} must follow. */
  public void clear(double positionM) {
    model.forces.clear();
    place(model.shaft.positionM(positionM), 0);
  }

  /** Puts the cart where the raw readings say it is, after the filter has lost track. */
  public void place(double positionM, double speed) {
    model.place(positionM, speed, 0, 0);
    step.innovation = 0;
    normalisedInnovation = 0;
  }

  /** Forgets the pole and what it has learnt of the rig; the rest are standard deviations. */
  public void restart(
      double angle, double angleDeviation, double rateDeviation, double speedDeviation) {
    state.angle = angle;
    state.rate = 0;
    unadjust();
    covariance.clear();
    covariance.addVariance(X, readingVariance());
    covariance.addVariance(SPEED, square(speedDeviation));
    covariance.addVariance(ANGLE, square(angleDeviation));
    covariance.addVariance(RATE, square(rateDeviation));
    model.belief.forget(covariance);
  }

  /** Books the force that was sent this tick, N. */
  public void applied(double forceN) {
    model.applied(forceN);
  }

  /** Moves on by one tick, and takes in its reading, m; NaN if there is none. */
  public void update(double positionM) {
    double shaftM = model.shaft.positionM(positionM);
    predict(shaftM);
    correct(shaftM);
  }

  /** x ← f(x, u), P ← F P Fᵀ + Q. */
  private void predict(double shaftM) {
    double speedBefore = state.speed;
    model.advance(shaftM);
    Dynamics dynamics = model.dynamics;
    dynamics.linearise(model.forceN, model.forces.pastSign(), periodS, step);
    double perTick = NOISE_TIME_S / periodS;
    step.forceVariance =
        noiseFactors[Outputs.FORCE_NOISE]
            * perTick
            * square(dynamics.mobility)
            * forceVariance(speedBefore);
    step.poleVariance =
        noiseFactors[Outputs.POLE_NOISE] * perTick * square(tuning.get(Knob.POLE_NOISE));
    step.positionVariance =
        noiseFactors[Outputs.POSITION_NOISE]
            * perTick
            * square(tuning.get(Knob.SLOPE_NOISE) * dynamics.speed * periodS);
    model.belief.drift(
        covariance,
        noiseFactors[Outputs.BIAS_DRIFT],
        noiseFactors[Outputs.PARAMETER_DRIFT],
        step.drift);
    step.pushUnit = pushUnit * dynamics.mobility;
    covariance.predict(step);
  }

  /** The force is least sure where friction turns round, and where cogs pass slowly. */
  private double forceVariance(double speedBefore) {
    Dynamics dynamics = model.dynamics;
    double[] believed = model.belief.values;
    double slowest =
        speedBefore * state.speed > 0 ? Math.min(square(speedBefore), square(state.speed)) : 0;
    double still = square(tuning.get(Knob.STILL_SPEED));
    double passing = square(dynamics.speed / tuning.get(Knob.COGGING_SPEED));
    double load = Math.abs(believed[GAIN] * model.forceN) + believed[REACH] * square(dynamics.rate);
    return square(tuning.get(Knob.FORCE_NOISE))
        + still / (still + slowest) * square(tuning.get(Knob.REVERSAL_NOISE) * believed[DRY])
        + square(tuning.get(Knob.COGGING_NOISE) / (1 + passing))
        + square(tuning.get(Knob.LOAD_NOISE) * load);
  }

  /** x ← x + K innovation and P ← P − K H P, with the gain K = P Hᵀ / S. */
  private void correct(double shaftM) {
    if (Double.isNaN(shaftM)) {
      Arrays.fill(step.withReading, 0);
      step.innovation = 0;
      step.innovationVariance = 1;
      step.trusted = false;
      normalisedInnovation = 0;
      return;
    }
    boolean warned = Math.abs(normalisedInnovation) > OUTLIER;
    double[] believed = model.belief.values;
    step.reading[X] = 1;
    step.reading[SPEED] = -believed[LATENESS];
    step.reading[LATENESS] = -state.speed;
    model.shaft.errorShapes(shaftM, step.reading);
    double expectedM = model.shaftM();
    for (int i = ENCODER_ERROR; i < SIZE; i++) {
      expectedM += believed[i] * step.reading[i];
    }
    step.readingVariance = noiseFactors[Outputs.READING_NOISE] * readingVariance();
    double variance = covariance.project(step) + step.readingVariance;
    step.innovation = shaftM - expectedM;
    normalisedInnovation = step.innovation / Math.sqrt(variance);
    step.trusted = warned || Math.abs(normalisedInnovation) <= OUTLIER;
    step.innovationVariance = step.trusted ? variance : square(step.innovation / OUTLIER);
    covariance.correct(step);
    moveAlongGain(step, step.innovation);
  }

  private void moveAlongGain(FilterStep of, double innovation) {
    double[] direction = of.withReading;
    double amount = innovation / of.innovationVariance;
    state.x += direction[X] * amount;
    state.speed += direction[SPEED] * amount;
    state.angle = State.wrap(state.angle + direction[ANGLE] * amount);
    state.rate += direction[RATE] * amount;
    model.belief.move(direction, amount);
  }

  private double readingVariance() {
    return steadyVariance
        + square(rig.encoder().noiseShare()) * (square(state.x) + covariance.variance(X))
        + square(rig.loop().jitterS() * state.speed)
        + square(tuning.get(Knob.BELT_NOISE) * model.belt.offsetM());
  }

  /** Takes the network's {@link Outputs} that act inside the filter, from index {@code at}. */
  void adjust(float[] outputs, int at) {
    moveAlongGain(step, outputs[at + Outputs.INNOVATION] * Math.sqrt(step.innovationVariance));
    double push = outputs[at + Outputs.PUSH] * step.pushUnit;
    state.x += step.reach * push;
    state.speed += step.h * push;
    state.angle += step.lever * step.reach * push;
    state.rate += step.lever * step.h * push;
    for (int i = Outputs.FORCE_NOISE; i < Gru.OUTPUTS; i++) {
      noiseFactors[i] = Outputs.factor(outputs[at + i]);
    }
  }

  /** Takes in a sensor's reading of the angle, rad, at the filter's own time. */
  void correctAngle(double angle, FilterStep scratch) {
    scratch.reading[ANGLE] = 1;
    scratch.innovationVariance = covariance.project(scratch) + square(ANGLE_SENSOR_RAD);
    covariance.correct(scratch);
    moveAlongGain(scratch, State.wrap(angle - state.angle));
  }

  /** Leaves the next tick's noise as it was tuned. */
  void unadjust() {
    Arrays.fill(noiseFactors, 1);
  }

  /** Copies the state at the time of the last reading. */
  public void state(State into) {
    model.rewind(state, into);
  }

  /** The last reading less its prediction, m. */
  public double innovation() {
    return step.innovation;
  }

  /** What the filter expected that to square to, m². */
  public double innovationVariance() {
    return step.innovationVariance;
  }

  private static double square(double value) {
    return value * value;
  }
}
