package blindpole.log;

import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.Sample;
import blindpole.rig.State;
import org.jspecify.annotations.Nullable;

/** All that went into one tick and came out of it, reused in place. Times count from arming. */
public final class LogRecord {
  /** Counts the ticks that ran, from 0. A gap in a log means that records were dropped. */
  public long tick;

  /** When the tick was due: a whole number of periods. A gap means that the loop overran. */
  public long timeNanos;

  /** How late it began, counted from the first deadline that it skipped, if any. */
  public long latenessNanos;

  /** The raw reading, in the device's own coordinates. */
  public final Sample sample = new Sample();

  /**
   * What the controller was handed: the position from the middle of the track at {@link
   * #timeNanos}, or NaN without a usable reading. While homing, its zero is still the device's.
   */
  public double positionM;

  public double setPointM;

  /** Whether a normal stop had been asked for. */
  public boolean lowering;

  /** Whether the operator had asked for the pole to be put down while the run goes on. */
  public boolean resting;

  /** Whether the operator had cut the drive. */
  public boolean cut;

  /** The force that the controller asked for. */
  public double askedN;

  /** Whether a guest, and not the default controller, chose that force. */
  public boolean guest;

  /** Whether that force stilled the dither for a guest's turn. */
  public boolean hushing;

  /** What the gate made of that. */
  public double permittedN;

  /** What the drive made of that, as a mean over the tick: it may have gone out late. */
  public double appliedN;

  /** Whether the gate overrode the force to keep the cart off an end. */
  public boolean braking;

  /** The controller's estimate; NaN while homing. */
  public final State estimate = unknown();

  /** The reading less its prediction; NaN while homing. */
  public double innovationM = Double.NaN;

  /** The rig as the controller believes it to be; NaN while homing, and in a log of format 1. */
  public final Belief belief = new Belief();

  /** The test by which the controller last lost the pole, or null. */
  public @Nullable Loss loss;

  public Phase phase = Phase.OFF;

  /** Why the run has failed, or null. */
  public @Nullable Fault fault;

  /** The simulator's true state, for scoring; NaN where there is none. */
  public final State truth = unknown();

  private static State unknown() {
    State state = new State();
    state.set(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    return state;
  }

  public double seconds() {
    return timeNanos / 1e9;
  }

  public boolean hasTruth() {
    return !Double.isNaN(truth.angle);
  }
}
