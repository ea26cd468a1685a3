package blindpole.device;

import static java.nio.charset.StandardCharsets.US_ASCII;

import blindpole.emulator.Bench;
import blindpole.emulator.ODriveEmulator.Firmware;
import blindpole.emulator.SerialEmulator;
import blindpole.lab.Emulated;
import blindpole.linux.SerialLine;
import blindpole.rig.RigSpec;
import blindpole.rig.VirtualClock;
import java.util.SplittableRandom;

/** A serial line to an emulated device, on which waiting makes virtual time pass. */
public class VirtualLine implements SerialLine {
  public final VirtualClock clock = new VirtualClock();
  public final SerialEmulator board;
  public final String file;
  public Checklist checks;
  private final double periodS;
  private final SplittableRandom random = new SplittableRandom(1);

  /** Set to make the port hang up. */
  public boolean unplugged;

  /** Until then, nothing that is sent arrives. */
  public long deafUntilNanos;

  /** How long the adapter holds each reply. */
  public long latencyNanos;

  /** The longest that the adapter holds a request, as it waits for the next USB frame. */
  public long jitterNanos;

  /** How long the next request alone is held up. */
  public long holdUpNanos;

  /** When the last request reached the device. */
  public long askedNanos;

  public VirtualLine(RigSpec rig, Firmware firmware, int baud, long seed) {
    this(Emulated.ODRIVE, rig, firmware, baud, seed);
  }

  public VirtualLine(Emulated driver, RigSpec rig, Firmware firmware, int baud, long seed) {
    board = driver.onSerialPort(new Bench(rig, seed, clock), firmware, baud);
    file = driver.deviceFile(board, new Port("/dev/virtual", baud));
    periodS = rig.loop().periodS();
  }

  public Device open() {
    return open(file);
  }

  public Device open(String text) {
    DeviceSpec spec = DeviceFile.parse("virtual.toml", text);
    checks = new Checklist();
    Connection connection =
        ((SerialLink) spec.link()).connect(this, spec, Device.timeoutNanos(periodS), clock, checks);
    return Device.checked(spec, connection, periodS, checks);
  }

  /** Types a line as at a terminal, and returns what comes back within 50 ms. */
  public String say(String text) {
    byte[] bytes = (text + "\n").getBytes(US_ASCII);
    board.receive(bytes, bytes.length);
    clock.sleepUntil(clock.nanos() + 50_000_000);
    byte[] reply = new byte[CAPACITY];
    return new String(reply, 0, board.transmit(reply), US_ASCII);
  }

  @Override
  public int receive(byte[] into, long timeoutNanos) {
    if (unplugged) {
      return HUNG_UP;
    }
    long nextNanos = board.nextReplyNanos();
    long arrivalNanos = nextNanos == Bench.NEVER ? nextNanos : nextNanos + latencyNanos;
    clock.sleepUntil(Math.min(arrivalNanos, clock.nanos() + timeoutNanos));
    return arrivalNanos <= clock.nanos() ? board.transmit(into) : 0;
  }

  @Override
  public boolean send(byte[] bytes, int length) {
    clock.sleepUntil(clock.nanos() + random.nextLong(jitterNanos + 1) + holdUpNanos);
    holdUpNanos = 0;
    if (!unplugged && clock.nanos() >= deafUntilNanos) {
      askedNanos = clock.nanos();
      board.receive(bytes, length);
    }
    return !unplugged;
  }

  @Override
  public void close() {}
}
