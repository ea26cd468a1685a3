package blindpole.runtime;

import blindpole.control.Controller;
import blindpole.control.Homing;
import blindpole.control.SafeStop;
import blindpole.control.Supervisor;
import blindpole.log.LogRecord;
import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.Rig;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.safety.Gate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One period of control: encoder, controller, gate, motor, log. The simulator, a device, {@code
 * pipe} and {@code replay} all run this. Time is an input, and {@link #step} allocates nothing. A
 * tick serves one run: once that has ended, its drive stays off.
 */
public final class Tick {
  public static final Consumer<LogRecord> NO_LOG = record -> {};

  /**
   * A controller that has not put the pole down after this long is taken out of the loop: the
   * longer of these seconds, and these swings of the pole.
   */
  private static final double LOWERING_S = 15;

  private static final double LOWERING_SWINGS = 13;

  private final RigSpec spec;
  private final Rig rig;
  private final Controller controller;
  private final Consumer<LogRecord> log;
  private final Gate gate;
  private final Retimer retimer;
  private final SafeStop safeStop;
  private final long periodNanos;
  private final LogRecord record = new LogRecord();
  private @Nullable Homing homing;
  private @Nullable RuntimeException crash;
  private int retries;
  private double middleM;
  private long originNanos;
  private boolean armed;
  private boolean powered;
  private boolean controlling;

  /** How many more ticks the controller has to put the pole down; negative until it is asked to. */
  private int loweringTicks = -1;

  /** {@code log} is handed the same record after every step, and must not keep it. */
  public Tick(RigSpec spec, Rig rig, Controller controller, Consumer<LogRecord> log) {
    this.spec = spec;
    this.rig = rig;
    this.controller = controller;
    this.log = log;
    gate = new Gate(spec);
    safeStop = new SafeStop(spec);
    periodNanos = spec.loop().periodNanos();
    retimer = new Retimer(periodNanos);
    record.tick = -1;
  }

  /**
   * Runs the tick that was due at {@code dueNanos} and began at {@code nowNanos}. Deadlines are a
   * whole number of periods apart. Whatever it throws, the drive is off by then; a controller's
   * exception comes once the cart has been brought to rest.
   *
   * @return false once the run has ended
   */
  public boolean step(long dueNanos, long nowNanos) {
    try {
      exchange(stamp(dueNanos, nowNanos), nowNanos - originNanos);
    } catch (Throwable thrown) {
      gate.cut(null);
      rig.stop();
      throw thrown;
    }
    if (gate.ended() && crash != null) {
      throw crash;
    }
    return !gate.ended();
  }

  private void exchange(long skipped, long nowNanos) {
    rig.read(record.sample);
    record.sample.timeNanos -= originNanos;
    record.positionM = retimer.position(record.sample, record.timeNanos) - middleM;
    gate.observe(record.sample, !Double.isNaN(record.positionM), nowNanos);

    record.askedN = command(skipped);
    record.permittedN = gate.permit(record.askedN);
    record.appliedN = gate.driving() ? drive(record.permittedN) : 0;
    gate.sent(record.appliedN);
    if (!gate.driving()) {
      switchDrive();
    } else if (controlling) {
      controller.applied(record.appliedN);
      if (gate.lastChance()) {
        controller.runningAway();
      }
    }

    record.braking = gate.braking();
    record.fault = cause(record.fault, gate.fault());
    log.accept(record);
  }

  private double drive(double forceN) {
    long dueNanos = originNanos + record.timeNanos;
    return retimer.meanForce(rig.drive(forceN), record.sample.answeredNanos, dueNanos);
  }

  /** Notes the time, and returns how many deadlines have passed without a tick. */
  private long stamp(long dueNanos, long nowNanos) {
    if (++record.tick == 0) {
      originNanos = dueNanos;
    }
    long sinceNanos = dueNanos - originNanos - record.timeNanos;
    record.timeNanos += sinceNanos;
    long skipped = sinceNanos > periodNanos ? sinceNanos / periodNanos - 1 : 0;
    record.latenessNanos = nowNanos - dueNanos + skipped * periodNanos;
    return skipped;
  }

  /** A failing encoder fells the pole before it trips the gate; a fall can carry the cart off. */
  private static @Nullable Fault cause(@Nullable Fault gaveUp, @Nullable Fault tripped) {
    return tripped == null || (gaveUp == Fault.FALLEN && tripped == Fault.TRAVEL)
        ? gaveUp
        : tripped;
  }

  /** The force that whoever is in charge asks for: homing, the safe stop or the controller. */
  private double command(long skipped) {
    controlling = false;
    record.guest = false;
    record.hushing = false;
    if (!gate.driving()) {
      return wake();
    } else if (homing != null && !homing.done()) {
      return home(homing, skipped);
    }
    // The last force went on acting through the skipped ticks, unseen.
    for (long i = 0; i < skipped; i++) {
      gate.sent(record.permittedN);
    }
    safeStop.observe(record.positionM, skipped);
    try {
      if (!gate.stopping()) {
        return control(skipped);
      }
    } catch (RuntimeException e) {
      crash = e;
      gate.stop(Fault.CONTROLLER);
    }
    enter(Phase.STOP);
    if (safeStop.atRest()) {
      gate.cut(null);
    }
    return safeStop.command();
  }

  private double control(long skipped) {
    for (long i = 0; i < skipped; i++) {
      controller.command(Double.NaN);
      controller.applied(record.permittedN);
    }
    double forceN = controller.command(record.positionM);
    controlling = true;
    record.estimate.set(controller.estimate());
    record.innovationM = controller.innovation();
    controller.belief(record.belief);
    record.loss = controller.loss();
    record.guest = controller instanceof Supervisor supervisor && supervisor.guestDrove();
    record.hushing = controller instanceof Supervisor supervisor && supervisor.hushed();
    record.phase = controller.phase();
    record.fault = controller.fault();
    gate.during(record.phase);
    if (record.phase == Phase.OFF && loweringTicks > 0 && !record.lowering && fault() == null) {
      gate.disarm();
    } else if (record.phase == Phase.OFF) {
      gate.cut(record.fault);
    } else if (loweringTicks > 0 && --loweringTicks == 0) {
      gate.stop(record.lowering || record.fault != null ? record.fault : Fault.RESTLESS);
    }
    // A controller that has lost the pole may have done so because its force is wrong.
    return record.phase == Phase.RECOVER && Double.isFinite(forceN) ? safeStop.force() : forceN;
  }

  private double home(Homing search, long skipped) {
    if (record.lowering || search.fault() != null || gate.stopping()) {
      gate.stop(search.fault());
      search.abandon();
    }
    double forceN = search.command(record.positionM, record.sample.limitSwitch, skipped);
    record.phase = gate.stopping() ? Phase.STOP : Phase.HOME;
    if (search.abandoned()) {
      gate.cut(search.fault());
    } else if (search.done()) {
      middleM = search.middleM();
      gate.homed(middleM, search.travelM());
    }
    return forceN;
  }

  /** An idle rig starts again at the first fresh reading after its drive has been powered. */
  private double wake() {
    if (record.lowering || !armed) {
      gate.cut(null);
    } else if (powered && !gate.ended() && !Double.isNaN(record.positionM)) {
      begin(Start.SWINGING);
      return gate.driving() ? command(0) : 0;
    }
    return 0;
  }

  /** Keeps the drive off while the gate is, but for powering it when an idle rig is to wake. */
  private void switchDrive() {
    boolean wanted = !gate.ended() && !record.resting;
    if (wanted && !powered) {
      rig.arm();
    } else if (gate.ended() || (!wanted && powered)) {
      rig.stop();
    }
    powered = wanted;
    if (gate.ended()) {
      record.phase = Phase.OFF;
    } else {
      enter(Phase.IDLE);
    }
  }

  /** For the phases in which the controller is out of the loop, and so has no estimate. */
  private void enter(Phase phase) {
    record.phase = phase;
    record.estimate.set(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    record.innovationM = Double.NaN;
    record.belief.clear();
  }

  /**
   * Powers the drive.
   *
   * @param start what is known of the pole. Homing sets it swinging, whatever this says
   * @param homes whether to find the track first; if not, the rig's zero must be its middle
   */
  public void arm(Start start, int retries, boolean homes) {
    armed = true;
    this.retries = retries;
    if (homes) {
      homing = new Homing(spec, gate.limits().homingN(), gate.limits().noiseM());
    } else {
      gate.homed(0, spec.cart().travelM());
    }
    begin(homes ? Start.SWINGING : start);
    powered = gate.driving();
    if (powered) {
      rig.arm();
    }
  }

  private void begin(Start start) {
    controller.reset(start, retries);
    controller.setPoint(record.setPointM);
    safeStop.clear();
    loweringTicks = -1;
    if (record.resting || record.lowering) {
      putDown();
    }
    gate.arm();
  }

  /** Where to hold the cart while balancing, m from the middle. */
  public void setPoint(double positionM) {
    if (positionM != record.setPointM) {
      record.setPointM = positionM;
      controller.setPoint(positionM);
    }
  }

  /**
   * True puts the pole down and leaves the rig {@link Phase#IDLE}, with its drive off. False swings
   * it up again, without homing, once it is down.
   */
  public void rest(boolean resting) {
    record.resting = resting;
    if (resting) {
      putDown();
    }
  }

  /** Asks for a normal stop: the pole is put down, and then the run ends. */
  public void lower() {
    record.lowering = true;
    putDown();
  }

  private void putDown() {
    if (loweringTicks < 0) {
      double swingsS = LOWERING_SWINGS * 2 * Math.PI / spec.poleFrequency();
      loweringTicks = spec.loop().ticks(Math.max(LOWERING_S, swingsS));
      controller.lower();
    }
  }

  /** Cuts the drive now. One more {@link #step} logs that. */
  public void cut() {
    record.cut = true;
    gate.cut(null);
    rig.stop();
  }

  /** Does what the operator had asked for in a logged tick. */
  void instruct(LogRecord logged) {
    setPoint(logged.setPointM);
    rest(logged.resting);
    if (logged.lowering) {
      lower();
    }
    if (logged.cut) {
      cut();
    }
  }

  public Phase phase() {
    return record.phase;
  }

  /** Why the run has failed, by the gate's account or the controller's, or null. */
  public @Nullable Fault fault() {
    return record.fault;
  }

  /** What the last step did. The same object every time. */
  public LogRecord record() {
    return record;
  }

  /** What homing has measured, or null if the run does not home. */
  public @Nullable Homing homing() {
    return homing;
  }
}
