package blindpole.control.estimator;

import blindpole.rig.State;

/**
 * What the {@link Estimator} believes of the cart, the pole and the rig. Reading changes nothing.
 */
public interface Estimate {
  /** Copies the present state, with the network's correction once that has come. */
  void now(State into);

  /** Copies the state as it will be when this tick's command acts. */
  void acrossDelay(State into);

  /** The force, N, that gives the cart {@code acceleration} for a tick from {@code state}. */
  double forceFor(State state, double acceleration, double frictionShare);

  /** One over the pole's pendulum length, 1/m. */
  double inverseLength();

  /** How far dry friction is from the rig file's, in standard deviations of the spread. */
  double frictionDeparture();

  /** The last reading less its prediction, m. */
  double innovation();

  /** The innovation in standard deviations. */
  double normalisedInnovation();

  /** The innovations' root mean square over the last second, m. */
  double recentInnovation();

  /** Whether it is one that no pole could have, as when the filter follows a fall. */
  boolean diverged();
}
