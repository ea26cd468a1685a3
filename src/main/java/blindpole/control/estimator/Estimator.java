package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.DRY;
import static blindpole.control.estimator.Parameters.INVERSE_LENGTH;
import static blindpole.control.estimator.Parameters.LATENESS;
import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.SPEED;
import static blindpole.rig.State.X;

import blindpole.model.Tuning;
import blindpole.rig.Belief;
import blindpole.rig.RigSpec;
import blindpole.rig.State;

/**
 * The filter with the network in its loop. A tick calls {@link #update}, runs the network on the
 * {@link Features}, and hands its {@link Outputs} to {@link #adjust}.
 */
public final class Estimator implements Estimate {
  private static final double INNOVATION_MEMORY_S = 1;

  final ExtendedKalmanFilter filter;
  private final ProcessModel model;

  /** For looking ahead without disturbing the filter's own. */
  private final Dynamics forecast;

  private final FilterStep sensorStep = new FilterStep();
  private final State corrected = new State();
  private final double[] errorScale;
  private final double periodS;
  private final double fastestRate;
  private final double travelM;
  private double meanSquareInnovation;

  /** The network's corrections to the four states are in units of {@code errorScale}. */
  public Estimator(RigSpec rig, Tuning tuning, double[] errorScale) {
    this.errorScale = errorScale.clone();
    filter = new ExtendedKalmanFilter(rig, tuning);
    model = filter.model;
    forecast = new Dynamics(rig, tuning, model.belief.values);
    periodS = rig.loop().periodS();
    fastestRate = 10 * rig.poleFrequency();
    travelM = rig.cart().travelM();
  }

  /** Starts with no force on its way and the cart at rest; a {@link #restart} must follow. */
  public void clear(double positionM) {
    filter.clear(positionM);
    meanSquareInnovation = 0;
  }

  /** Puts the cart where the raw readings say it is; a {@link #restart} must follow. */
  public void place(double positionM, double speed) {
    filter.place(positionM, speed);
  }

  /** See {@link ExtendedKalmanFilter#restart}. */
  public void restart(
      double angle, double angleDeviation, double rateDeviation, double speedDeviation) {
    filter.restart(angle, angleDeviation, rateDeviation, speedDeviation);
    corrected.set(model.state);
  }

  /** Moves on by one tick, and takes in its reading, m; NaN if there is none. */
  public void update(double positionM) {
    filter.update(positionM);
    filter.unadjust();
    corrected.set(model.state);
    double square = innovation() * innovation();
    meanSquareInnovation += periodS / INNOVATION_MEMORY_S * (square - meanSquareInnovation);
  }

  /** Takes the network's outputs for the last {@link #update}, from index {@code at}. */
  public void adjust(float[] outputs, int at) {
    filter.adjust(outputs, at);
    State state = model.state;
    corrected.set(
        state.x + errorScale[X] * outputs[at + X],
        state.speed + errorScale[SPEED] * outputs[at + SPEED],
        state.angle + errorScale[ANGLE] * outputs[at + ANGLE],
        state.rate + errorScale[RATE] * outputs[at + RATE]);
  }

  /** Takes in the pole of a state at the time of the last reading, as from an angle sensor. */
  public void overrule(State state) {
    filter.correctAngle(state.angle + model.belief.values[LATENESS] * state.rate, sensorStep);
    corrected.set(model.state);
  }

  /** Books the force that was sent this tick, N. */
  public void applied(double forceN) {
    filter.applied(forceN);
  }

  /** The command that gives this force, N. */
  public double commandFor(double forceN) {
    return forecast.commandFor(forceN);
  }

  /** The filter's last tick, for a trainer to go back through. The same object every time. */
  public FilterStep step() {
    return filter.step;
  }

  @Override
  public void now(State into) {
    into.set(corrected);
  }

  /**
   * Copies the state at the time of the last reading, which is earlier on a rig that answers late.
   */
  public void atReading(State into) {
    model.rewind(corrected, into);
  }

  @Override
  public void acrossDelay(State into) {
    into.set(corrected);
    DelayLine forces = model.forces;
    if (forces.delayS > 0) {
      forecast.friction.follow(model.dynamics.friction);
      forecast.step(into, forces.comingN(), forces.comingSurge(), forces.delayS);
    }
  }

  @Override
  public double forceFor(State state, double acceleration, double frictionShare) {
    return forecast.forceFor(state, acceleration, frictionShare, periodS);
  }

  @Override
  public double inverseLength() {
    return model.belief.values[INVERSE_LENGTH];
  }

  @Override
  public double frictionDeparture() {
    return model.belief.departure(DRY);
  }

  /** Copies the believed rig. */
  public void belief(Belief into) {
    model.belief.copyTo(into);
  }

  @Override
  public double innovation() {
    return filter.innovation();
  }

  @Override
  public double normalisedInnovation() {
    return filter.normalisedInnovation;
  }

  @Override
  public double recentInnovation() {
    return Math.sqrt(meanSquareInnovation);
  }

  @Override
  public boolean diverged() {
    return !(Math.abs(corrected.rate) < fastestRate && Math.abs(corrected.x) < travelM);
  }
}
