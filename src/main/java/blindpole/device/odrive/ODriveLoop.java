package blindpole.device.odrive;

import blindpole.device.DeviceSpec;
import blindpole.device.odrive.ReplyParser.Reply;
import blindpole.rig.Fault;
import blindpole.rig.Sample;
import org.jspecify.annotations.Nullable;

/**
 * A tick's exchanges with an ODrive: ask for the position, send the torque, and then ask for the
 * state or the errors, whose answer is collected at the start of the next tick.
 *
 * <p>A position that comes late would pass for the answer to the next request. So after a request
 * that went unanswered, no other is made until a status reply has come: the board answers in order,
 * so by then the late position has gone by.
 */
final class ODriveLoop {
  /** The ODrive cuts a property to nine characters, so a long uptime reads as less. */
  private static final double LONGEST_UPTIME_MS = 1e8;

  /** A line that never falls silent must not hold up the tick. */
  private static final int MOST_WAITING_LINES = 16;

  /** Once the board has disarmed, the run is over and there is time to wait for its account. */
  private static final long PATIENCE_NANOS = 100_000_000;

  /** The lines that a tick may send; the torque's number is still to be filled in. */
  record Requests(
      Request feedback,
      Request torque,
      Request state,
      Request errors,
      Request uptime,
      Request disarmReason,
      Request nonsense,
      Request idle) {}

  private final ODriveLink link;
  private final Requests requests;
  private final DeviceSpec.Encoder encoder;
  private final double maxForceN;
  private final double millionthsPerN;
  private final int watchdogError;
  private final long timeoutNanos;
  private boolean armed;
  private boolean inStep = true;
  private boolean askErrors;
  private long firstArmedNanos = Long.MAX_VALUE;
  private @Nullable Fault fault;

  ODriveLoop(
      ODriveLink link, DeviceSpec spec, Requests requests, int watchdogError, long timeoutNanos) {
    this.watchdogError = watchdogError;
    this.link = link;
    this.requests = requests;
    this.timeoutNanos = timeoutNanos;
    encoder = spec.encoder();
    maxForceN = spec.drive().maxForceN();
    millionthsPerN =
        spec.drive().sign() * Request.MILLION * encoder.metresPerTurn() / (2 * Math.PI);
  }

  /** Tells it that the axis has entered closed-loop control. */
  void armed() {
    armed = true;
    inStep = true;
    fault = null;
    firstArmedNanos = Math.min(firstArmedNanos, link.clock.nanos());
  }

  /** Has the next reading report a fault. */
  void fail(Fault cause) {
    fault = cause;
  }

  void read(Sample into) {
    long nowNanos = link.clock.nanos();
    long deadlineNanos = nowNanos + timeoutNanos;
    Reply waiting = link.next(nowNanos);
    for (int i = 0; waiting != Reply.NONE && i < MOST_WAITING_LINES; i++) {
      if (waiting == Reply.NUMBER) {
        status(deadlineNanos);
      }
      waiting = link.next(nowNanos);
    }
    if (!inStep) {
      link.send(requests.state);
      if (link.await(Reply.NUMBER, deadlineNanos)) {
        status(deadlineNanos);
      }
    }
    long askedNanos = link.clock.nanos();
    into.fresh = inStep && fault == null && position(deadlineNanos);
    into.answeredNanos = link.clock.nanos();
    // The board does not say when it read the encoder, and either half of the trip may be held up.
    into.timeNanos = askedNanos + (into.answeredNanos - askedNanos) / 2;
    if (into.fresh) {
      into.counts = Math.round(link.parser.value() * encoder.countsPerTurn());
      into.positionM = encoder.positionM(into.counts);
    }
    into.limitSwitch = 0;
    into.fault = link.hungUp() ? Fault.DISCONNECTED : fault;
  }

  private boolean position(long deadlineNanos) {
    link.send(requests.feedback);
    Reply reply = link.next(deadlineNanos);
    while (reply == Reply.NUMBER && fault == null && link.clock.nanos() < deadlineNanos) {
      status(deadlineNanos);
      reply = link.next(deadlineNanos);
    }
    inStep = reply == Reply.PAIR;
    return inStep;
  }

  /** Judges a state or error word. It need not know which: an error also changes the state. */
  private void status(long deadlineNanos) {
    inStep = true;
    double word = link.parser.value();
    if (armed && word != ODriveProperties.CLOSED_LOOP && word != 0) {
      stop();
      fault = askWhyDisarmed(deadlineNanos);
    }
  }

  /** Whether a board that has been up this long has restarted since the run began. */
  boolean restarted(double uptimeMs) {
    double runMs = (link.clock.nanos() - firstArmedNanos) / 1e6;
    return uptimeMs < Math.min(0.99 * runMs, LONGEST_UPTIME_MS);
  }

  private Fault askWhyDisarmed(long deadlineNanos) {
    link.discardUntil(deadlineNanos);
    // Only nonsense is answered in words, so by then no late status can pass for the uptime.
    if (!ask(requests.nonsense, Reply.TEXT) || !ask(requests.uptime, Reply.NUMBER)) {
      return Fault.DEVICE_ERROR;
    } else if (restarted(link.parser.value())) {
      return Fault.DEVICE_RESET;
    }
    boolean starved =
        ask(requests.disarmReason, Reply.NUMBER) && link.parser.value() == watchdogError;
    return starved ? Fault.OVERRUN : Fault.DEVICE_ERROR;
  }

  private boolean ask(Request request, Reply shape) {
    link.send(request);
    return link.await(shape, link.clock.nanos() + PATIENCE_NANOS);
  }

  /** Sends a force, which also feeds the watchdog, and returns it as it was sent. */
  double command(double forceN) {
    if (!armed) {
      return 0;
    }
    // The cast rounds towards zero, and makes zero of NaN.
    long millionths = (long) (Math.clamp(forceN, -maxForceN, maxForceN) * millionthsPerN);
    link.send(requests.torque.ending(millionths));
    // After a missed reading the board may have restarted, which only its state would show.
    link.send(askErrors && inStep ? requests.errors : requests.state);
    askErrors = !askErrors;
    return millionths / millionthsPerN;
  }

  void sendZero() {
    link.send(requests.torque.ending(0));
  }

  /** Either line is enough: should the second be lost, the watchdog follows the first. */
  void stop() {
    armed = false;
    sendZero();
    link.send(requests.idle);
  }

  /** Whether the board left closed-loop control unasked, without restarting. */
  boolean disarmedItself() {
    return fault == Fault.DEVICE_ERROR;
  }
}
