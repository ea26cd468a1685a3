package blindpole.emulator;

import blindpole.rig.Clock;
import blindpole.rig.RigSpec;
import blindpole.rig.Standing;
import blindpole.rig.Start;
import blindpole.rig.State;
import blindpole.sim.Plant;
import blindpole.sim.Simulation;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The rig behind an emulated device: its encoder, its power stage with a watchdog, and instruments
 * that see what really happens. It keeps up with its clock whenever it is touched.
 */
public final class Bench {
  /** A time that never comes. */
  public static final long NEVER = Long.MAX_VALUE;

  /** Where the cart is left, and how far the count jumps, as shares of the travel. */
  private static final double PARKED_SHARE = -0.15;

  private static final double JUMP_SHARE = 0.1;

  /** How far before its end stop a limit switch opens. */
  private static final double SWITCH_M = 0.005;

  private static final long IMPULSE_STEP_NANOS = 100_000;

  private final Simulation simulation;
  private final RigSpec rig;
  private final Clock clock;
  private final long originNanos;
  private final Histogram responseNanos = new Histogram(1_000_000_000, 2);
  private final State atReading = new State();
  private boolean brakes;
  private long nowNanos;
  private long zeroCounts;
  private long lastCounts;
  private long readNanos;
  private long promptestNanos = NEVER;
  private boolean answered = true;
  private boolean powered;
  private long expiryNanos = NEVER;
  private boolean expired;
  private @Nullable Mishap fault;
  private @Nullable Mishap passing;
  private long faultNanos = NEVER;
  private long offNanos = NEVER;
  private double impulseNs;
  private long downNanos;
  private volatile boolean pressed;
  private volatile long onNanos = NEVER;
  private volatile long judgedUntilNanos = NEVER;

  /** A rig drawn within the spread, hanging at rest off the middle, where its count is zero. */
  public Bench(RigSpec described, long seed, Clock clock) {
    this.clock = clock;
    simulation = Simulation.draw(described, Start.HANGING, seed);
    rig = simulation.plant().rig();
    simulation.plant().place(PARKED_SHARE * rig.cart().travelM(), 0, Math.PI, 0);
    simulation.power(false);
    originNanos = clock.nanos();
    nowNanos = originNanos;
    readNanos = originNanos;
    zero();
  }

  /** The true rig and its state. */
  public Plant plant() {
    return simulation.plant();
  }

  /** Lets time pass up to the clock's, and returns that. The watchdog acts at its exact time. */
  public long update() {
    long untilNanos = clock.nanos();
    if (expiryNanos <= untilNanos) {
      advanceTo(expiryNanos);
      expiryNanos = NEVER;
      expired = true;
      power(false);
    }
    advanceTo(untilNanos);
    return untilNanos;
  }

  /** The time that it has reached. */
  long nanos() {
    return nowNanos;
  }

  private void advanceTo(long untilNanos) {
    while (nowNanos < untilNanos) {
      boolean measuring = powered && fault != null;
      long nextNanos = measuring ? Math.min(untilNanos, nowNanos + IMPULSE_STEP_NANOS) : untilNanos;
      simulation.advanceTo(nextNanos - originNanos);
      impulseNs += measuring ? Math.abs(simulation.actingN()) * (nextNanos - nowNanos) / 1e9 : 0;
      nowNanos = nextNanos;
    }
    if (nowNanos <= judgedUntilNanos && !Standing.isUp(rig, plant().state())) {
      downNanos = nowNanos;
    }
  }

  /** Reads the encoder. */
  long counts() {
    readNanos = nowNanos;
    answered = false;
    atReading.set(plant().state());
    if (fault == Mishap.REVERSED_ENCODER) {
      return 2 * lastCounts - (simulation.counts() - zeroCounts);
    } else if (fault != Mishap.FROZEN_ENCODER) {
      lastCounts = simulation.counts() - zeroCounts;
    }
    return lastCounts;
  }

  /** The true state when the encoder was last read. The same object every time. */
  public State atReading() {
    return atReading;
  }

  /** -1 or +1 while the limit switch at that end is open, else 0. */
  int limitSwitch() {
    double x = plant().state().x;
    if (fault == Mishap.LIMIT_SWITCH) {
      return 1;
    }
    return Math.abs(x) > rig.halfTravelM() - SWITCH_M ? (int) Math.signum(x) : 0;
  }

  /** What befalls this reading: an injected fault or, once powered, the rig file's chance loss. */
  @Nullable Mishap mishap() {
    Mishap injected = passing;
    passing = null;
    return injected == null && powered && simulation.dropped() ? Mishap.DROP : injected;
  }

  /** Holds up the caller, as a slow system call does. */
  void stall(long nanos) {
    clock.sleepUntil(nowNanos + nanos);
  }

  void zero() {
    zeroCounts = simulation.counts();
  }

  /**
   * Sets the force. The promptest answer to a reading acts the rig file's delay after it, if it
   * can, and any other as much later as it comes.
   */
  void command(double forceN) {
    if (!powered) {
      return;
    }
    long sinceNanos = nowNanos - readNanos;
    if (!answered) {
      answered = true;
      promptestNanos = Math.min(promptestNanos, sinceNanos);
      responseNanos.recordValue(Math.min(sinceNanos, responseNanos.getHighestTrackableValue()));
    }
    long leftNanos = Math.round(rig.loop().delayS() * 1e9) - Math.min(promptestNanos, sinceNanos);
    simulation.command(forceN, nowNanos + Math.max(0, leftNanos) - originNanos);
  }

  void power(boolean on) {
    if (on != powered) {
      powered = on;
      simulation.power(on);
      plant().power(on || brakes);
      answered = true;
      onNanos = on ? nowNanos : onNanos;
      offNanos = on ? NEVER : nowNanos;
    }
  }

  /** Whether the stage shorts the motor while it is off, so that its back EMF brakes the cart. */
  void brake(boolean shorted) {
    brakes = shorted;
    plant().power(powered || brakes);
  }

  /** Restarts the watchdog, or with {@link #NEVER} stops it. */
  void feed(long timeoutNanos) {
    expiryNanos = timeoutNanos == NEVER ? NEVER : nowNanos + timeoutNanos;
    expired = false;
  }

  /** Whether the watchdog has run out since it was last fed. */
  boolean expired() {
    return expired;
  }

  /** Starts the instruments, and does what a fault does to the encoder. */
  void suffer(Mishap kind) {
    faultNanos = update();
    fault = kind.isPassing() || kind.isBlow() ? null : kind;
    passing = kind.isPassing() ? kind : null;
    if (kind.isBlow()) {
      kind.strike(plant());
    } else if (kind == Mishap.EMERGENCY_STOP) {
      brake(false); // Without its supply a stage cannot hold its switches on.
    } else if (kind == Mishap.JUMP) {
      zeroCounts -= Math.round(JUMP_SHARE * rig.cart().travelM() / rig.encoder().metresPerCount());
    }
  }

  /** Whether that lasting fault has been injected. */
  boolean suffers(Mishap kind) {
    return fault == kind;
  }

  /** Holds the operator's button down, or lets it go. Any thread may call this. */
  public void press(boolean down) {
    pressed = down;
  }

  boolean pressed() {
    return pressed;
  }

  public boolean powered() {
    return powered;
  }

  /** The command that the motor is following now, N. */
  public double actingN() {
    return simulation.actingN();
  }

  /** When the drive was last switched on, or {@link #NEVER}. Any thread may ask. */
  public long onNanos() {
    return onNanos;
  }

  /** From the fault until the drive was off for good, ms; NaN without a fault or if it is on. */
  public double driveOffMs() {
    return fault == null || powered ? Double.NaN : Math.max(0, offNanos - faultNanos) / 1e6;
  }

  /** The integral of the force's size from the fault on, N s; NaN without a fault. */
  public double impulseNs() {
    return fault == null ? Double.NaN : impulseNs;
  }

  /** Stops watching the pole at that time, if not before. Any thread may call this. */
  public void judgeUntil(long nanos) {
    judgedUntilNanos = Math.min(judgedUntilNanos, nanos);
  }

  /** Whether the pole was up when the watching stopped, and had been since {@code sinceNanos}. */
  public boolean upSince(long sinceNanos) {
    long untilNanos = Math.min(judgedUntilNanos, nowNanos);
    return downNanos < Math.min(sinceNanos, untilNanos - 2 * rig.loop().periodNanos());
  }

  /** A percentile of the time from a reading of the encoder to the command that answers it, µs. */
  public double responseUs(double percentile) {
    return responseNanos.getValueAtPercentile(percentile) / 1e3;
  }
}
