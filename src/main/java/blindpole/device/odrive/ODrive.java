package blindpole.device.odrive;

import static blindpole.device.odrive.ODriveProperties.CLOSED_LOOP;
import static blindpole.device.odrive.ODriveProperties.IDLE;
import static blindpole.device.odrive.ODriveProperties.NOT_CALIBRATED;

import blindpole.device.Checklist;
import blindpole.device.Connection;
import blindpole.device.DeviceSpec;
import blindpole.device.odrive.ReplyParser.Reply;
import blindpole.linux.SerialLine;
import blindpole.rig.BadInputException;
import blindpole.rig.Clock;
import blindpole.rig.Fault;
import blindpole.rig.Rig;
import blindpole.rig.Sample;
import org.tinylog.Logger;

/**
 * An ODrive as a rig: the checks, arming and leave-taking around {@link ODriveLoop}'s exchanges.
 */
final class ODrive implements Rig {
  private static final long STATE_CHANGE_NANOS = 1_000_000_000;
  private static final long POLL_NANOS = 2_000_000;
  private static final String WATCHDOG = "config.enable_watchdog";

  private final ODriveLink link;
  private final DeviceSpec spec;
  private final Axis axis;
  private final ODriveProperties board;
  private final ODriveFirmware firmware;
  private final ODriveLoop.Requests requests;
  private final Request clearErrors = new Request("sc");
  private final Request closedLoop;
  private final ODriveLoop loop;
  private boolean everArmed;
  private boolean watchdogWasOn;

  /** Greets and checks the board. A reading waits at most {@code timeoutNanos}. */
  ODrive(
      SerialLine line,
      DeviceSpec spec,
      Axis axis,
      long timeoutNanos,
      Clock clock,
      Checklist checks) {
    this.spec = spec;
    this.axis = axis;
    link = new ODriveLink(line, clock);
    board = new ODriveProperties(link, axis.number());
    firmware = check(checks);
    requests = requests(board, axis.number(), firmware);
    closedLoop = board.stateRequest(CLOSED_LOOP);
    loop = new ODriveLoop(link, spec, requests, firmware.watchdogError, timeoutNanos);
  }

  private ODriveFirmware check(Checklist checks) {
    ODriveChecks checker = new ODriveChecks(link, board, spec, axis.port(), checks);
    checker.requireSettings(new Request("f " + axis.number()));
    return checker.firmware();
  }

  static ODriveLoop.Requests requests(ODriveProperties board, int axis, ODriveFirmware firmware) {
    return new ODriveLoop.Requests(
        new Request("f " + axis),
        new Request("c " + axis + " "),
        new Request("r " + board.name("current_state")),
        new Request("r " + board.name(firmware.errors)),
        new Request("r system_stats.uptime"),
        new Request("r " + board.name(firmware.disarmReason)),
        new Request("r no_such_property"),
        board.stateRequest(IDLE));
  }

  /** The median time from asking for the position to having it, however long that is. */
  double roundTripS() {
    return Connection.medianS(link.clock, () -> board.ask(requests.feedback()));
  }

  @Override
  public void arm() {
    if (everArmed) {
      armAgain();
      return;
    }
    // A restart while the operator was being asked would have undone any unsaved setting.
    check(new Checklist());
    watchdogWasOn = board.get(WATCHDOG) != 0;
    everArmed = true;
    if (!board.set("config.watchdog_timeout", axis.watchdogMs() / 1e3) || !board.set(WATCHDOG, 1)) {
      throw new BadInputException("the ODrive's watchdog could not be switched on");
    }
    if (!closeLoop()) {
      throw new BadInputException("the ODrive did not enter closed-loop control: " + lastError());
    }
  }

  /** Within a run, so it neither allocates nor throws. A restart has moved the position's zero. */
  private void armAgain() {
    link.discardUntil(link.clock.nanos() + 2 * POLL_NANOS); // The last tick's status reply.
    if (board.ask(requests.uptime()) != Reply.NUMBER) {
      loop.fail(Fault.STALE);
    } else if (loop.restarted(link.parser.value())) {
      loop.fail(Fault.DEVICE_RESET);
    } else if (!closeLoop()) {
      loop.fail(Fault.DEVICE_ERROR);
    }
  }

  private boolean closeLoop() {
    // The watchdog also runs while the axis is idle: feed it first, then clear what it has raised.
    loop.sendZero();
    link.send(clearErrors);
    link.send(closedLoop);
    boolean closed = reaches(CLOSED_LOOP);
    if (closed) {
      loop.armed();
    } else {
      loop.stop();
    }
    return closed;
  }

  private boolean reaches(int state) {
    long deadlineNanos = link.clock.nanos() + STATE_CHANGE_NANOS;
    while (!link.hungUp() && link.clock.nanos() < deadlineNanos) {
      loop.sendZero();
      if (board.ask(requests.state()) == Reply.NUMBER && link.parser.value() == state) {
        return true;
      }
      link.clock.sleepUntil(link.clock.nanos() + POLL_NANOS);
    }
    return false;
  }

  private String lastError() {
    if (firmware == ODriveFirmware.V0_6 && board.get("procedure_result") == NOT_CALIBRATED) {
      return "it is not calibrated";
    }
    long bits = (long) board.get(firmware.disarmReason);
    return "%s is 0x%X%s"
        .formatted(
            board.name(firmware.disarmReason),
            bits,
            bits == firmware.watchdogError
                ? ", its watchdog"
                : "; see dump_errors(odrv0) in odrivetool");
  }

  @Override
  public void read(Sample into) {
    loop.read(into);
  }

  @Override
  public double drive(double forceN) {
    return loop.command(forceN);
  }

  @Override
  public void stop() {
    loop.stop();
  }

  @Override
  public void close() {
    if (everArmed) {
      everArmed = false;
      loop.stop();
      leaveIdle();
    }
    link.close();
  }

  private void leaveIdle() {
    // Replies to the last tick may still be on their way.
    link.discardUntil(link.clock.nanos() + 10 * POLL_NANOS);
    if (!reaches(IDLE)) {
      Logger.warn("The ODrive has not confirmed that it is idle; its watchdog cuts the drive.");
      return;
    }
    if (loop.disarmedItself()) {
      Logger.warn("The ODrive disarmed itself: {}", lastError());
    }
    // Left on, the watchdog would abort the user's next calibration.
    if (!watchdogWasOn) {
      board.set(WATCHDOG, 0);
    }
  }
}
