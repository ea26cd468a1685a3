package blindpole.safety;

import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.RigSpec;
import blindpole.rig.Sample;
import org.jspecify.annotations.Nullable;

/**
 * Permits a force or denies it. A fault that leaves the encoder and the drive working starts a
 * {@link #stop}, for which it permits force a little longer; any other is a {@link #cut}. Neither
 * can be undone. Each tick calls {@link #observe}, {@link #permit} and {@link #sent}; none
 * allocates.
 */
public final class Gate {
  /** The longest that a stop may take. */
  public static final int STOP_S = 10;

  /** A loop that falls this far behind must stop... */
  private static final long OVERRUN_NANOS = 50_000_000;

  /** ...and after this long the cart may be anywhere. */
  private static final long LONG_OVERRUN_NANOS = 150_000_000;

  /** The oldest that the last reading may be, unless that is under {@link #STALE_PERIODS}. */
  private static final double STALE_S = 0.035;

  /** Three lost readings in a row are chance: one in a thousand makes that once in 3,000 hours. */
  private static final double STALE_PERIODS = 3.5;

  /** With the drive off: a silence that could hide a restart of the device, which voids homing. */
  private static final double DISARMED_STALE_S = 0.5;

  /** The thermal time constant of a small motor's windings. */
  private static final double HEATING_S = 15;

  /** A stop may take the RMS force this far past the continuous one. */
  private static final double STOPPING_OVERLOAD = 1.15;

  private enum Mode {
    DISARMED,
    ARMED,
    STOPPING,
    ENDED
  }

  private final RigSpec rig;
  private final Limits limits;
  private final double staleS;
  private final double heatingShare;
  private final Cart cart;
  private final FrozenCheck countCheck;
  private final FrozenCheck noiseCheck;
  private final PinnedCheck pinnedCheck;
  private final ReversalCheck reversalCheck;
  private final RunawayCheck runawayCheck;
  private final Brake brake;
  private Mode mode = Mode.DISARMED;
  private boolean homed;
  private boolean fresh;
  private boolean braking;
  private Phase phase = Phase.OFF;

  /** Whether the cart may have been left at an end while the drive was off. */
  private boolean parked;

  private long nowNanos;
  private long stopNanos;
  private double meanSquareN2;
  private @Nullable Fault fault;

  public Gate(RigSpec rig) {
    this.rig = rig;
    limits = Limits.of(rig);
    staleS = Math.max(STALE_S, STALE_PERIODS * rig.loop().periodS());
    heatingShare = rig.loop().periodS() / HEATING_S;
    cart = new Cart(rig, limits);
    countCheck = FrozenCheck.ofCount(rig, limits);
    noiseCheck = FrozenCheck.ofNoise(rig, limits);
    pinnedCheck = new PinnedCheck(rig, limits, cart);
    reversalCheck = new ReversalCheck(rig, limits, cart);
    runawayCheck = new RunawayCheck(rig, limits, cart);
    brake = new Brake(rig, limits, cart);
  }

  /** Arms it, unless it has been stopped or cut. Until {@link #homed}, it permits little. */
  public void arm() {
    if (mode == Mode.DISARMED) {
      mode = Mode.ARMED;
      countCheck.clear();
      noiseCheck.clear();
    }
  }

  /** Denies every force until it is armed again, and goes on following the cart. */
  public void disarm() {
    if (mode == Mode.ARMED) {
      mode = Mode.DISARMED;
    }
  }

  /** Says where the track is, in the device's coordinates. */
  public void homed(double middleM, double travelM) {
    homed = true;
    brake.track(middleM, Math.min(travelM, rig.cart().travelM()) / 2);
  }

  /**
   * Allows {@link #STOP_S} more for bringing the cart to rest, and then cuts the drive. {@code
   * cause} is latched if it is the first; null is a normal end.
   */
  public void stop(@Nullable Fault cause) {
    // Full force one way or the other cannot bring anything to rest.
    if (rig.drive().kind() == RigSpec.DriveKind.TWO_FORCE) {
      cut(cause);
    } else if (mode == Mode.ARMED) {
      mode = Mode.STOPPING;
      stopNanos = nowNanos;
      fault = cause;
    }
  }

  /** Denies every force from now on. {@code cause} is latched as in {@link #stop}. */
  public void cut(@Nullable Fault cause) {
    // A failing encoder makes a sound controller run away, so it is the truer cause.
    boolean explains = cause == Fault.FROZEN || cause == Fault.REVERSED;
    if (mode != Mode.ENDED && (fault == null || explains)) {
      fault = cause;
    }
    mode = Mode.ENDED;
  }

  /**
   * Judges this tick's raw reading, and the time since the last tick.
   *
   * @param isFresh whether the reading came, is a number, and is in time to be acted on
   */
  public void observe(Sample sample, boolean isFresh, long timeNanos) {
    fresh = isFresh;
    long behindNanos = timeNanos - nowNanos - rig.loop().periodNanos();
    nowNanos = timeNanos;
    if (behindNanos > OVERRUN_NANOS && driving()) {
      stop(Fault.OVERRUN);
      if (behindNanos > LONG_OVERRUN_NANOS) {
        cut(Fault.OVERRUN);
      }
    }
    // A stall is judged above, and is no silence of the encoder.
    Fault found = checkReading(sample, nowNanos - Math.max(0, behindNanos));
    if (found != null) {
      cut(found);
    } else if (driving()) {
      checkEnds(sample);
      checkHeatAndTime();
    } else {
      parked = true;
    }
  }

  private @Nullable Fault checkReading(Sample sample, long dueNanos) {
    if (sample.fault != null) {
      return sample.fault;
    } else if (!fresh) {
      return cart.ageS(dueNanos) > (driving() ? staleS : DISARMED_STALE_S) ? Fault.STALE : null;
    } else if (cart.jumps(sample)) {
      return Fault.JUMP;
    }
    cart.read(sample);
    countCheck.read(sample.positionM);
    noiseCheck.read(sample.positionM);
    return reversalCheck.reversed() ? Fault.REVERSED : null;
  }

  private void checkEnds(Sample sample) {
    if (!homed || (sample.limitSwitch == 0 && !brake.atEnd())) {
      parked = false;
    } else if (!parked && sample.limitSwitch != 0) {
      cut(Fault.LIMIT_SWITCH);
    } else if (!parked) {
      stop(Fault.TRAVEL);
    }
  }

  private void checkHeatAndTime() {
    double load = Math.sqrt(meanSquareN2) / rig.drive().continuousForceN();
    if (load > STOPPING_OVERLOAD) {
      cut(Fault.OVERLOAD);
    } else if (stopping() && nowNanos - stopNanos >= STOP_S * 1_000_000_000L) {
      cut(null);
    } else if (load > 1) {
      stop(Fault.OVERLOAD);
    }
  }

  /** Says what the forces to come are for. Those that are to take energy out are held to that. */
  public void during(Phase next) {
    phase = next;
  }

  /** The force that may be sent in place of {@code askedN}: zero unless it is {@link #driving}. */
  public double permit(double askedN) {
    braking = false;
    if (!driving()) {
      return 0;
    }
    double finiteN = askedN;
    if (!Double.isFinite(askedN)) {
      stop(Fault.NON_FINITE);
      finiteN = 0;
    }
    // No new command without a fresh reading.
    double wantedN = !fresh ? cart.lastN() : homed ? probe(finiteN) : finiteN;
    double forceN = homed ? chopped(withinTrack(wantedN)) : gently(wantedN);
    if (countCheck.frozen(forceN, homed)
        || noiseCheck.frozen(forceN, homed)
        || pinnedCheck.pinned(forceN)) {
      cut(fresh ? Fault.FROZEN : Fault.STALE);
    }
    return driving() ? forceN : 0;
  }

  private double probe(double askedN) {
    return countCheck.probe(noiseCheck.probe(askedN));
  }

  private double chopped(double forceN) {
    return reversalCheck.probe(forceN, stopping() ? Phase.STOP : phase);
  }

  private double withinTrack(double wantedN) {
    double maxN = rig.drive().maxForceN();
    double limitedN = Math.clamp(wantedN, -maxN, maxN);
    double forceN = Double.isNaN(cart.positionM) ? limitedN : brake.limit(limitedN, nowNanos);
    braking = forceN != limitedN;
    if (rig.drive().kind() == RigSpec.DriveKind.TWO_FORCE) {
      return Math.signum(forceN) * maxN;
    } else if (runawayCheck.runaway(limitedN, forceN, calming(limitedN))) {
      stop(Fault.RUNAWAY);
    }
    return forceN;
  }

  /** Pushing the cart back from an end takes work too, and is no runaway. */
  private boolean calming(double forceN) {
    return (phase == Phase.LOWER || phase == Phase.CALM) && !brake.retrieves(forceN);
  }

  /** The drag that the cart's speed shows is allowed for, so a stalled cart gets the least. */
  private double gently(double wantedN) {
    double speed = Math.max(0, Math.signum(wantedN) * cart.speed);
    double mostN =
        Math.min(limits.homingN() + limits.dragNsPerM() * speed, rig.drive().maxForceN());
    return speed > Limits.HOMING_SPEED ? 0 : Math.clamp(wantedN, -mostN, mostN);
  }

  /** Books the force that the drive took, for one tick. */
  public void sent(double forceN) {
    cart.sent(forceN);
    brake.sent(forceN);
    meanSquareN2 += (forceN * forceN - meanSquareN2) * heatingShare;
  }

  /** Whether it permits any force: it is armed, or {@link #stopping}. */
  public boolean driving() {
    return mode == Mode.ARMED || stopping();
  }

  /** Whether the controller must give way to whatever brings the cart to rest. */
  public boolean stopping() {
    return mode == Mode.STOPPING;
  }

  /** Whether the drive is off for good. */
  public boolean ended() {
    return mode == Mode.ENDED;
  }

  /** Whether the last {@link #permit} overrode the force to keep the cart off an end. */
  public boolean braking() {
    return braking;
  }

  /** Whether another force like the last may be stopped as a runaway. */
  public boolean lastChance() {
    return runawayCheck.lastChance();
  }

  public @Nullable Fault fault() {
    return fault;
  }

  public Limits limits() {
    return limits;
  }
}
