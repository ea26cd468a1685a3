package blindpole.control;

import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import blindpole.rig.State;
import org.jspecify.annotations.Nullable;

/**
 * Cart position in, force out, once a tick: {@link #command} and then {@link #applied}. No method
 * allocates, and the same calls give the same bits on every processor.
 */
public interface Controller {
  /** A set point is kept within this share of the half-travel. */
  double SET_POINT_TRAVEL = 0.5;

  /** Forgets everything. After a fall it may try again {@code retries} times. */
  void reset(Start start, int retries);

  /**
   * The force to ask for, N.
   *
   * @param positionM the cart's position from the middle of the track, or NaN if no reading came
   */
  double command(double positionM);

  /** Tells it the force that was sent this tick, after limiting and quantising. */
  void applied(double forceN);

  /** Where to hold the cart while balancing, m. It moves there gently, and stays off the ends. */
  void setPoint(double positionM);

  /** Asks it to put the pole down; its phase becomes {@link Phase#OFF} once it has. */
  void lower();

  /**
   * Warns it that the gate is about to end the run as a runaway. A sound controller that gets there
   * has lost the pole without noticing, and may say so instead.
   */
  default void runningAway() {}

  /** {@link Phase#OFF} once it has finished, by request or with a {@link #fault}. */
  Phase phase();

  /** Why it gave up, or null. It still brings the cart to rest before its phase is OFF. */
  @Nullable Fault fault();

  /** Its estimate at the time of the last reading. The same object every time. */
  State estimate();

  /** The last reading less its prediction, m. */
  double innovation();

  /** Copies the rig that it believes this to be. One that learns nothing of the rig gives NaN. */
  default void belief(Belief into) {
    into.clear();
  }

  /** The test by which it last lost the pole; null if it has not, or does not say. */
  default @Nullable Loss loss() {
    return null;
  }
}
