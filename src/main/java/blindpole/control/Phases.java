package blindpole.control;

import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.X;

import blindpole.control.estimator.Estimator;
import blindpole.control.policy.Policy;
import blindpole.model.Maths;
import blindpole.model.Motion;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import org.jspecify.annotations.Nullable;

/**
 * The life cycle: calm, swing up, balance, lower; and after a fall, recover and calm again. Times
 * are counted in swings, the hanging pole's period, so that they fit any rig.
 */
public final class Phases {
  /** On a swing, the pole is lost if it is this far from the plan, rad. */
  private static final double LOST_RAD = 0.9;

  /**
   * The way down starts only from a pole that has been this near upright for this long since the
   * stop was asked for. A pole that has just been struck seems upright until its fall shows.
   */
  private static final double STEADY_RAD = 0.2;

  private static final double STEADY_SWINGS = 0.75;

  /** At rest, the pole swings by less than this, rad. */
  private static final double REST_RAD = 0.03;

  private static final double RESTING_SWINGS = 0.3;

  /** The damper hands over to the estimate once the cart's speed shows a swing below this, rad. */
  private static final double GENTLE_RAD = 0.3;

  private static final double PATIENCE_SWINGS = 50;
  private static final double SETTLING_SWINGS = 1.5;

  private final Design design;
  private final RigSpec rig;
  private final Estimator estimator;
  private final Policy policy;
  private final Damper damper;
  private final FallDetector falls;
  private final double frequency;
  private final double swingsPerTick;
  private final double gentleSpeed;

  private Start start = Start.UPRIGHT;
  private Phase phase = Phase.OFF;
  private @Nullable Fault fault;
  private @Nullable Loss loss;
  private boolean begun;
  private boolean passive;
  private boolean stopping;
  private int retries;
  private double setPointM;

  /** Swings since the phase began, since the rig was last restless, and since calming began. */
  private double age;

  private double quiet;
  private double calming;

  Phases(Design design, Estimator estimator, Policy policy, Damper damper) {
    this.design = design;
    this.estimator = estimator;
    this.policy = policy;
    this.damper = damper;
    rig = design.rig();
    falls = new FallDetector(rig, estimator, policy, damper);
    frequency = rig.poleFrequency();
    swingsPerTick = rig.loop().periodS() * frequency / (2 * Math.PI);
    gentleSpeed = GENTLE_RAD * new Motion(rig).reach * frequency;
  }

  /** See {@link Controller#reset}. */
  public void reset(Start from, int attemptsLeft) {
    start = from;
    retries = design.swingsUp() ? attemptsLeft : 0;
    fault = null;
    loss = null;
    stopping = false;
    setPointM = 0;
    calming = 0;
    policy.restartDither();
    begin(0); // Sets the first phase; the first real reading begins again.
    begun = false;
  }

  /** See {@link Controller#setPoint}. */
  public void setPoint(double positionM) {
    if (Double.isFinite(positionM)) {
      setPointM = Maths.limit(positionM, Controller.SET_POINT_TRAVEL * rig.halfTravelM());
    }
  }

  /** See {@link Controller#lower}. */
  public void lower() {
    stopping = true;
  }

  /** See {@link Controller#runningAway}. */
  void runningAway() {
    falls.runningAway();
  }

  public Phase phase() {
    return phase;
  }

  public @Nullable Fault fault() {
    return fault;
  }

  public @Nullable Loss loss() {
    return loss;
  }

  /** Whether the network's correction counts: it is trained for these phases alone. */
  boolean usesNetwork() {
    return phase == Phase.SWING_UP || phase == Phase.BALANCE;
  }

  void trustEstimate() {
    falls.clear();
  }

  boolean begun() {
    return begun;
  }

  boolean idle() {
    return !begun || phase == Phase.OFF;
  }

  /** Whether the {@link Damper} is in charge. */
  boolean passive() {
    return passive;
  }

  /** How far the pole has settled since the catch, from 0 to 1. */
  double settled() {
    return phase == Phase.BALANCE ? Math.clamp(age - SETTLING_SWINGS, 0, 1) : 0;
  }

  /** Starts from the first reading, if this is one. */
  void begin(double positionM) {
    if (Double.isNaN(positionM)) {
      return;
    }
    begun = true;
    estimator.clear(positionM);
    damper.clear(positionM);
    switch (start) {
      case UPRIGHT -> {
        estimator.restart(0, 0.03, 0.03, 0.03);
        policy.follow(design.up(), design.up().durationS());
        enter(Phase.BALANCE, false);
      }
      case HANGING -> swingUp();
      case SWINGING -> damp(Phase.CALM);
    }
  }

  /** Moves to the next phase if it is time. */
  void advance() {
    age += swingsPerTick;
    falls.observe();
    switch (phase) {
      case CALM, RECOVER -> calm();
      case SWING_UP, LOWER -> {
        if (lost(LOST_RAD)) {
          fall();
        } else if (policy.arrived()) {
          enter(phase == Phase.LOWER ? Phase.CALM : Phase.BALANCE, false);
        }
      }
      case BALANCE -> balance();
      default -> {}
    }
  }

  private void balance() {
    boolean there =
        policy.approach(stopping ? 0 : setPointM, swingsPerTick * rig.halfTravelM() / 4);
    quiet = stopping && Math.abs(policy.stray(ANGLE)) < STEADY_RAD ? quiet + swingsPerTick : 0;
    if (lost(1.2 * rig.physics().fallenRad())) {
      fall();
    } else if (stopping && there && !design.swingsUp()) {
      letGo();
    } else if (there && quiet > STEADY_SWINGS) {
      policy.follow(design.down(), 0);
      enter(Phase.LOWER, false);
    }
  }

  private void calm() {
    calming += swingsPerTick;
    if (calming > PATIENCE_SWINGS) {
      fault = fault == null ? Fault.RESTLESS : fault;
      enter(Phase.OFF, true);
    } else if (passive) {
      quiet = Math.abs(damper.speed()) < gentleSpeed ? quiet + swingsPerTick : 0;
      if (quiet > 0.6) {
        guessHanging();
        enter(Phase.CALM, false);
      } else if (estimator.diverged()) {
        guessHanging();
      }
    } else if (lost(Math.PI / 2)) {
      damp(Phase.CALM);
    } else {
      quiet = quiet > RESTING_SWINGS || (age > 0.5 && resting()) ? quiet + swingsPerTick : 0;
      if (quiet > RESTING_SWINGS && policy.fadeDither()) {
        if (stopping || !design.swingsUp()) {
          enter(Phase.OFF, true);
        } else {
          swingUp();
        }
      }
    }
  }

  /** A rough rig never quite rests, so less is asked as time goes by. */
  private boolean resting() {
    double angle = policy.stray(ANGLE);
    double rate = policy.stray(RATE) / frequency;
    double leeway = Math.clamp(age / 2, 1, 4);
    return angle * angle + rate * rate < REST_RAD * REST_RAD * leeway * leeway
        && Math.abs(policy.stray(X)) < 0.1 * leeway * rig.halfTravelM();
  }

  private boolean lost(double angleRad) {
    Loss found = falls.loss(angleRad);
    loss = found == null || phase == Phase.CALM ? loss : found;
    return found != null;
  }

  private void fall() {
    if (phase != Phase.LOWER && (stopping || retries-- <= 0)) {
      fault = Fault.FALLEN;
      stopping = true;
    }
    letGo();
  }

  private void letGo() {
    if (rig.drive().kind() == RigSpec.DriveKind.TWO_FORCE) {
      enter(Phase.OFF, true); // Full force one way or the other cannot calm anything.
    } else {
      damp(Phase.RECOVER);
    }
  }

  private void damp(Phase as) {
    guessHanging();
    enter(as, true);
  }

  private void guessHanging() {
    estimator.place(damper.x(), damper.speed());
    estimator.restart(Math.PI, 0.4, 0.4 * frequency, 0.1);
    policy.follow(design.down(), design.down().durationS());
    policy.restartDither();
  }

  private void swingUp() {
    estimator.restart(Math.PI, 0.015, 0.015 * frequency, 0.01);
    policy.follow(design.up(), 0);
    policy.restartDither();
    calming = 0;
    enter(Phase.SWING_UP, false);
  }

  private void enter(Phase next, boolean damperInCharge) {
    phase = next;
    passive = damperInCharge;
    age = 0;
    quiet = 0;
    falls.clear();
  }
}
