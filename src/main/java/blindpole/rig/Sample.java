package blindpole.rig;

import org.jspecify.annotations.Nullable;

/** One raw reading, filled in place every tick. It has no room for an angle. */
public final class Sample {
  /** When the encoder was read, on the loop's {@link Clock}. */
  public long timeNanos;

  /**
   * When the device's answer came, or was given up: the tick's command goes out just after. 0 if
   * the rig does not say. It is not logged.
   */
  public long answeredNanos;

  /** False if no valid reading came this tick; the counts and position then mean nothing. */
  public boolean fresh;

  /** The encoder's count, unwrapped, as the device gave it. */
  public long counts;

  /** The counts scaled and signed, m. Its zero is the device's own until homing has shifted it. */
  public double positionM;

  /** -1 or +1 while the limit switch at that end is pressed, else 0. */
  public int limitSwitch;

  /** Whether the operator's button is held down; false on a rig without one. */
  public boolean button;

  /** What the device reports as wrong, or null. */
  public @Nullable Fault fault;
}
