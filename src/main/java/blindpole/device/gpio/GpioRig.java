package blindpole.device.gpio;

import static com.pi4j.io.gpio.digital.DigitalState.HIGH;
import static com.pi4j.io.gpio.digital.DigitalState.LOW;
import static com.pi4j.io.gpio.digital.DigitalState.UNKNOWN;

import blindpole.device.Device;
import blindpole.device.DeviceSpec;
import blindpole.device.gpio.Ls7366r.Reading;
import blindpole.rig.Clock;
import blindpole.rig.Fault;
import blindpole.rig.Rig;
import blindpole.rig.Sample;
import com.pi4j.io.gpio.digital.DigitalInput;
import com.pi4j.io.gpio.digital.DigitalOutput;
import com.pi4j.io.gpio.digital.DigitalState;
import org.jspecify.annotations.Nullable;

/**
 * A counter and a PWM power stage on a Pi's header. Hardware PWM outlives its process, so the stage
 * is enabled only while an outside watchdog sees the heartbeat. Switches are normally closed to
 * ground: a broken wire reads as pressed.
 */
final class GpioRig implements Rig {
  private final GpioHeader header;
  private final Clock clock;
  private final DeviceSpec.Encoder encoder;
  private final double maxForceN;
  private final long zeroNanos;
  private final double dutyNanosPerN;
  private final long watchdogNanos;
  private boolean armed;
  private boolean hasRead;
  private long beatNanos;
  private @Nullable Fault fault;

  GpioRig(GpioHeader header, DeviceSpec spec, Gpio gpio, Clock clock) {
    this.header = header;
    this.clock = clock;
    encoder = spec.encoder();
    maxForceN = spec.drive().maxForceN();
    zeroNanos = Math.round(gpio.pwm().zeroDuty() * header.pwm.periodNanos());
    long fullNanos = Math.round(gpio.pwm().maxDuty() * header.pwm.periodNanos());
    dutyNanosPerN = spec.drive().sign() * (fullNanos - zeroNanos) / gpio.pwm().fullDutyForceN();
    watchdogNanos = gpio.watchdogMs() * 1_000_000L;
  }

  /** Makes a tick's system calls with the enable line low and no force, until they are compiled. */
  void warmUp() {
    Sample sample = new Sample();
    for (int i = 0; i < Device.WARM_UP_TICKS; i++) {
      armed = true;
      beatNanos = clock.nanos();
      read(sample);
      drive(0);
    }
    stop();
    fault = null;
  }

  @Override
  public void arm() {
    armed = true;
    hasRead = false;
    beatNanos = clock.nanos();
    if (fault != null || !header.pwm.dutyNanos(zeroNanos) || !set(header.enable, HIGH)) {
      trip(Fault.DISCONNECTED);
    }
  }

  @Override
  public void read(Sample into) {
    into.timeNanos = clock.nanos();
    Reading reading = header.counter.read();
    into.fresh = reading == Reading.GOOD;
    into.counts = header.counter.counts();
    into.positionM = encoder.positionM(into.counts);
    into.button = header.button != null && header.button.state() == LOW;
    DigitalState stop = header.emergencyStop.state();
    DigitalState low = state(header.lowLimit);
    DigitalState high = state(header.highLimit);
    into.limitSwitch = (high == HIGH ? 1 : 0) - (low == HIGH ? 1 : 0);
    Fault found = null;
    if (reading == Reading.FAILED || stop == UNKNOWN || low == UNKNOWN || high == UNKNOWN) {
      found = Fault.DISCONNECTED;
    } else if (reading == Reading.RESET) {
      found = Fault.DEVICE_RESET;
    } else if (stop == HIGH) {
      found = Fault.EMERGENCY_STOP;
    } else if (low == HIGH && high == HIGH) {
      found = Fault.LIMIT_SWITCH;
    }
    if (found != null && (armed || found == Fault.DEVICE_RESET)) {
      trip(found);
    }
    into.fault = fault != null ? fault : found;
    into.answeredNanos = clock.nanos();
    hasRead = true;
  }

  private static DigitalState state(@Nullable DigitalInput limit) {
    return limit == null ? LOW : limit.state();
  }

  @Override
  public double drive(double forceN) {
    long nowNanos = clock.nanos();
    if (armed && nowNanos - beatNanos >= watchdogNanos) {
      // The watchdog has cut the drive, and another beat would quietly switch it on again.
      trip(Fault.OVERRUN);
    }
    if (!armed) {
      return 0;
    }
    // The cast rounds towards zero, and makes zero of NaN.
    long duty = (long) (Math.clamp(forceN, -maxForceN, maxForceN) * dutyNanosPerN);
    if (!(push(duty) && beat(nowNanos))) {
      trip(Fault.DISCONNECTED);
      return 0;
    }
    return duty / dutyNanosPerN;
  }

  private boolean push(long duty) {
    DigitalOutput direction = header.direction;
    if (direction == null) {
      return header.pwm.dutyNanos(Math.max(0, zeroNanos + duty));
    }
    // It turns by way of no force, so that the old duty never acts in the new direction.
    DigitalState wanted = duty < 0 ? LOW : HIGH;
    return (direction.state() == wanted
            || (header.pwm.dutyNanos(zeroNanos) && set(direction, wanted)))
        && header.pwm.dutyNanos(zeroNanos + Math.abs(duty));
  }

  /** Only a reading followed by a command is a completed tick. */
  private boolean beat(long nowNanos) {
    if (!hasRead) {
      return true;
    }
    hasRead = false;
    beatNanos = nowNanos;
    return set(header.heartbeat, header.heartbeat.state() == HIGH ? LOW : HIGH);
  }

  private static boolean set(DigitalOutput line, DigitalState state) {
    return line.state(state).state() == state;
  }

  private void trip(Fault cause) {
    fault = fault != null ? fault : cause;
    stop();
  }

  @Override
  public void stop() {
    armed = false;
    header.enable.state(LOW);
    header.pwm.dutyNanos(zeroNanos);
  }

  @Override
  public void close() {
    if (header.isOpen()) {
      stop();
      header.close();
    }
  }
}
