package blindpole.device.bridge;

import blindpole.device.Device;
import blindpole.device.DeviceSpec;
import blindpole.rig.Fault;
import blindpole.rig.Rig;
import blindpole.rig.Sample;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/**
 * A board as a rig. A tick asks for a reading and waits for it, and then sends a duty, which feeds
 * the board's watchdog. Disarmed, the board holds the duty at zero, which brakes an H-bridge.
 */
final class BridgeRig implements Rig {
  /** A missed edge puts the count out by up to a whole cycle. */
  private static final int COUNTS_PER_MISS = 4;

  /** The run ends once missed edges may have moved the position this far. */
  private static final double MOST_LOST_M = 0.002;

  /** Below this share of what it was at the handshake, the supply has gone. */
  private static final double LEAST_SUPPLY_SHARE = 0.5;

  private static final int ARMING_ATTEMPTS = 3;

  private final BridgeLink link;
  private final DeviceSpec.Encoder encoder;
  private final Pivot pivot;
  private final BoardClock boardClock = new BoardClock();
  private final double maxForceN;
  private final double dutyPerN;
  private final int mostDuty;
  private final int watchdogMs;
  private final long timeoutNanos;
  private long counts;
  private byte lastIllegal;
  private long missedEdges;
  private final double leastSupplyV;
  private boolean supplyLost;
  private boolean everArmed;
  private boolean armed;
  private @Nullable Fault fault;

  BridgeRig(
      BridgeLink link,
      DeviceSpec spec,
      Bridge bridge,
      Identity board,
      Pivot pivot,
      long timeoutNanos) {
    this.link = link;
    this.pivot = pivot;
    this.timeoutNanos = timeoutNanos;
    encoder = spec.encoder();
    maxForceN = spec.drive().maxForceN();
    dutyPerN = spec.drive().sign() * board.fullDuty() / bridge.fullDutyForceN();
    mostDuty = (int) (board.fullDuty() * (maxForceN / bridge.fullDutyForceN()));
    watchdogMs = bridge.watchdogMs();
    leastSupplyV = board.has(Identity.SUPPLY) ? LEAST_SUPPLY_SHARE * link.reading.supplyV : 0;
  }

  /** Makes a tick's calls until they are compiled. Only for a rig on a canned line. */
  void warmUp() {
    Sample sample = new Sample();
    for (int i = 0; i < Device.WARM_UP_TICKS; i++) {
      everArmed = true;
      armed = true;
      read(sample);
      drive(i % 61 - 30.5);
      stop();
    }
  }

  @Override
  public void arm() {
    if (!everArmed) {
      // Nothing is homed yet, so a restart or a missed edge before now has done no harm.
      link.hello();
      pivot.findHanging(link);
      link.readPatiently();
      lastIllegal = link.reading.illegalTransitions;
      everArmed = true;
      fault = null;
    }
    boolean answered = false;
    for (int attempt = 0; attempt < ARMING_ATTEMPTS && !armed && fault == null; attempt++) {
      link.arm(watchdogMs);
      answered = link.read(watchdogMs * 1_000_000L / 2);
      armed = answered && link.reading.is(Reading.ARMED);
    }
    if (!armed) {
      Fault found = answered ? trouble(link.reading) : Fault.STALE;
      trip(found == null ? Fault.DEVICE_ERROR : found);
    }
  }

  @Override
  public void read(Sample into) {
    into.timeNanos = link.clock.nanos();
    into.fresh = link.read(timeoutNanos);
    into.answeredNanos = link.clock.nanos();
    Reading reading = link.reading;
    Fault found = link.hungUp() ? Fault.DISCONNECTED : null;
    if (into.fresh) {
      into.timeNanos = boardClock.hostNanos(reading.timeUs, into.timeNanos);
      counts += reading.cart - (int) counts; // In 32 bits, the short way round the wrap.
      into.counts = counts;
      into.positionM = encoder.positionM(counts);
      pivot.see(reading);
      if (everArmed && !reading.is(Reading.RESTARTED)) {
        missedEdges += (reading.illegalTransitions - lastIllegal) & 0xFF;
        lastIllegal = reading.illegalTransitions;
      }
      found = trouble(reading);
    }
    into.limitSwitch =
        (reading.is(Reading.HIGH_LIMIT) ? 1 : 0) - (reading.is(Reading.LOW_LIMIT) ? 1 : 0);
    into.button = reading.is(Reading.BUTTON);
    if (armed && found != null) {
      trip(found);
    }
    into.fault = fault != null ? fault : found;
  }

  private @Nullable Fault trouble(Reading reading) {
    if (reading.is(Reading.RESTARTED)) {
      return Fault.DEVICE_RESET;
    } else if (reading.is(Reading.EMERGENCY_STOP)) {
      return Fault.EMERGENCY_STOP;
    } else if (reading.is(Reading.LOW_LIMIT) && reading.is(Reading.HIGH_LIMIT)) {
      return Fault.LIMIT_SWITCH;
    } else if (armed && !reading.is(Reading.ARMED)) {
      return reading.is(Reading.TIMED_OUT) ? Fault.OVERRUN : Fault.DEVICE_ERROR;
    }
    supplyLost |= armed && reading.supplyV < leastSupplyV;
    return supplyLost || lostM() > MOST_LOST_M ? Fault.DEVICE_ERROR : null;
  }

  private double lostM() {
    return missedEdges * COUNTS_PER_MISS * encoder.metresPerCount();
  }

  @Override
  public double drive(double forceN) {
    if (!armed) {
      return 0;
    }
    // The cast makes zero of NaN.
    int duty = (int) Math.clamp(Math.rint(forceN * dutyPerN), -mostDuty, mostDuty);
    link.drive(duty);
    return Math.clamp(duty / dutyPerN, -maxForceN, maxForceN);
  }

  private void trip(Fault cause) {
    fault = fault != null ? fault : cause;
    stop();
  }

  /** Should this frame be lost, the watchdog follows. */
  @Override
  public void stop() {
    armed = false;
    link.stop();
  }

  @Override
  public void close() {
    if (everArmed) {
      everArmed = false;
      stop();
      if (!link.readPatiently() || link.reading.is(Reading.ARMED)) {
        Logger.warn(
            "The board has not confirmed that it is disarmed; its watchdog stops the motor.");
      }
      if (missedEdges > 0) {
        Logger.warn(
            "The board missed {} of the encoder's edges, or up to {0.0} mm. Shield the encoder's"
                + " cable, or use one with fewer lines.",
            missedEdges,
            1e3 * lostM());
      }
      if (supplyLost) {
        Logger.warn("The motor's supply fell below {0.0} V.", leastSupplyV);
      }
    }
    link.close();
  }
}
