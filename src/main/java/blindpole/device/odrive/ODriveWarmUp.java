package blindpole.device.odrive;

import blindpole.device.CannedLine;
import blindpole.device.Device;
import blindpole.device.DeviceSpec;
import blindpole.rig.Clock;
import blindpole.rig.Sample;

/** Runs a tick's exchanges against canned replies until the JVM has linked and compiled them. */
final class ODriveWarmUp extends CannedLine {
  private static final int STOP_EVERY = 101;

  /** The board disarms itself once, so that asking it why is linked too. */
  private static final int DISARMS_AT = 2;

  private final Request position = new Request("-1.234567 12.345678");
  private final Request closedLoop = new Request("8");
  private final Request idle = new Request("1");
  private final Request uptime = new Request("999999999");
  private final Request words = new Request("invalid property");
  private Request status = closedLoop;

  private ODriveWarmUp() {}

  static void run(DeviceSpec spec, Clock clock) {
    try (ODriveWarmUp line = new ODriveWarmUp()) {
      ODriveLink link = new ODriveLink(line, clock);
      ODriveLoop.Requests requests =
          ODrive.requests(new ODriveProperties(link, 0), 0, ODriveFirmware.V0_5);
      ODriveLoop loop = new ODriveLoop(link, spec, requests, 0, 0);
      Sample sample = new Sample();
      for (int i = 0; i < Device.WARM_UP_TICKS; i++) {
        if (i % STOP_EVERY == 0) {
          loop.stop();
          loop.armed();
        }
        line.status = i == DISARMS_AT ? line.idle : line.closedLoop;
        loop.read(sample);
        loop.command(i % 61 - 30.5);
      }
    }
  }

  @Override
  protected int answer(byte[] request, int length, byte[] into) {
    Request reply = request[0] == 'f' ? position : property((char) request[2]);
    System.arraycopy(reply.bytes, 0, into, 0, reply.length);
    return reply.length;
  }

  private Request property(char initial) {
    return initial == 'n' ? words : initial == 's' ? uptime : status;
  }
}
