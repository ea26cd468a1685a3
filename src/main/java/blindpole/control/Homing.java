package blindpole.control;

import blindpole.model.Maths;
import blindpole.rig.Fault;
import blindpole.rig.RigSpec;
import org.jspecify.annotations.Nullable;

/**
 * Finds the track, with the pole hanging. It tests the polarity, damps the cart until it is quiet,
 * touches one end, the other and the first again, and parks in the middle. An end is a limit switch
 * or a stop that the cart cannot pass. The two touches of the same end show any drift.
 */
public final class Homing {
  /** Speeds where an end may come, and over track that the cart has already been on, m/s. */
  private static final double SEEK_SPEED = 0.38;

  private static final double CRUISE_SPEED = 0.95;
  private static final double QUIET_SPEED = 0.15;

  /** In speeding up and in slowing down, m/s². */
  private static final double ACCELERATION = 3.5;

  private static final double SLOWING = 2.4;

  /** The bare cart leaps ahead of the pole, which at first could be into an end. */
  private static final double FIRST_ACCELERATION = 1.3;

  /** The speed loop is soft, to damp the pole, so it is fed the inertia of a heavier rig. */
  private static final double FIRMNESS = 0.6;

  private static final double HEAVIER = 1.2;

  /** The speed that is allowed for each metre still to go to the middle, 1/s. */
  private static final double PARKING_RATE = 6;

  private static final double PARKED_M = 0.04;
  private static final double LONGEST_WAIT_S = 20;

  /** Shares of the rig's travel: how far the measured travel may differ, and the most drift. */
  private static final double TRAVEL_TOLERANCE = 0.1;

  private static final double DRIFT_TOLERANCE = 0.01;

  /** An end that comes this share of the travel before it is due is pressed for longer. */
  private static final double EARLY_SHARE = 0.005;

  private static final int ATTEMPTS = 2;

  private enum Step {
    POLARITY,
    QUIET,
    LOW_END,
    HIGH_END,
    LOW_END_AGAIN,
    PARK,
    DONE,
    ABANDONED
  }

  private final RigSpec rig;
  private final double periodS;
  private final double maxN;
  private final SpeedLoop loop;
  private final double dragNsPerM;
  private final PolarityTest polarity;
  private final Stall stall;
  private final Speedometer speedometer;
  private Step step = Step.POLARITY;

  /** What follows once the cart is quiet. */
  private Step resumed = Step.LOW_END;

  private double positionM = Double.NaN;
  private double speed;
  private double legS;
  private double quietS;
  private double startM;
  private double wantedSpeed;
  private double visitedM = Double.NEGATIVE_INFINITY;
  private double lowM = Double.NaN;
  private double lowDoubtM;
  private double highM = Double.NaN;
  private int failures;
  private double driftM = Double.NaN;
  private @Nullable Fault fault;

  /**
   * Homing that never asks for more than {@code maxN}, beyond the drag of the cart's speed, on
   * readings with that standard deviation.
   */
  public Homing(RigSpec rig, double maxN, double noiseM) {
    this.rig = rig;
    this.maxN = maxN;
    periodS = rig.loop().periodS();
    speedometer = new Speedometer(rig);
    loop = new SpeedLoop(rig, maxN, speedometer.lagS(), FIRMNESS);
    dragNsPerM = rig.cart().viscousNsPerM() + rig.drive().backEmfNsPerM();
    polarity = new PolarityTest(rig, maxN, noiseM);
    stall = new Stall(rig, maxN, noiseM, speedometer.lagS());
  }

  /**
   * The force to ask for, N.
   *
   * @param readingM the position in the device's coordinates, or NaN if no reading came
   * @param limitSwitch -1 or +1 while the switch at that end is pressed, else 0
   * @param skipped how many ticks have passed without a call
   */
  public double command(double readingM, int limitSwitch, long skipped) {
    if (Double.isNaN(readingM) && Double.isNaN(positionM)) {
      return 0;
    }
    for (long i = 0; i < skipped; i++) {
      speedometer.observe(Double.NaN);
    }
    speedometer.observe(readingM);
    positionM = speedometer.positionM();
    speed = speedometer.speed();
    visitedM = Math.max(visitedM, positionM);
    legS += periodS;
    if (legS > LONGEST_WAIT_S + rig.cart().travelM() / SEEK_SPEED) {
      fail(step == Step.QUIET || step == Step.POLARITY ? Fault.RESTLESS : Fault.HOMING);
    }
    return switch (step) {
      case POLARITY -> testPolarity();
      case QUIET -> quieten();
      case LOW_END -> seek(-1, 0, limitSwitch);
      case HIGH_END -> seek(1, visitedM - positionM, limitSwitch);
      case LOW_END_AGAIN -> seek(-1, positionM - lowM, limitSwitch);
      case PARK -> park();
      case DONE, ABANDONED -> 0;
    };
  }

  /** Gives up. If the polarity is known, it damps the cart first; then it is {@link #abandoned}. */
  public void abandon() {
    if (resumed != Step.ABANDONED) {
      resumed = Step.ABANDONED;
      begin(step == Step.POLARITY ? Step.ABANDONED : Step.QUIET);
    }
  }

  private void fail(Fault cause) {
    fault = fault == null ? cause : fault;
    abandon();
  }

  private double testPolarity() {
    double forceN = polarity.command(positionM);
    Fault found = polarity.fault();
    if (found != null) {
      fail(found);
    } else if (polarity.passed()) {
      begin(Step.QUIET);
    }
    return forceN;
  }

  private double quieten() {
    quietS = Math.abs(speed) < QUIET_SPEED ? quietS + periodS : 0;
    // A swinging pole passes through stillness, and it takes half a swing to be sure.
    boolean suspect = resumed != Step.LOW_END || polarity.restless() || failures > 0;
    if (quietS > (suspect ? Math.PI : 0.3) / rig.poleFrequency()) {
      begin(resumed);
    }
    return Maths.limit(-loop.dampingNsPerM * speed, maxN);
  }

  /** Moves towards one end, which is known to be at least {@code freeM} away. */
  private double seek(int end, double freeM, int limitSwitch) {
    double stoppable = Math.sqrt(SEEK_SPEED * SEEK_SPEED + 2 * SLOWING * Math.max(0, freeM));
    double forceN = move(end, Math.min(stoppable, CRUISE_SPEED));
    if (limitSwitch == end) {
      // The switch closed at some time in the last period.
      reachEnd(positionM - speed * periodS / 2, Math.abs(speed) * periodS);
    } else if (stall.reached(early())) {
      reachEnd(stall.endM(), 0);
    }
    return forceN;
  }

  private boolean early() {
    double travelM = rig.cart().travelM();
    return switch (step) {
      case HIGH_END -> lowM + travelM - positionM > EARLY_SHARE * travelM;
      case LOW_END_AGAIN -> positionM - lowM > EARLY_SHARE * travelM;
      default -> false;
    };
  }

  private void reachEnd(double endM, double doubtM) {
    double travelM = rig.cart().travelM();
    legS = 0;
    switch (step) {
      case LOW_END -> {
        lowM = endM;
        lowDoubtM = doubtM;
        begin(Step.HIGH_END);
      }
      case HIGH_END -> {
        highM = endM;
        begin(Step.LOW_END_AGAIN);
        require(travelM() >= (1 - TRAVEL_TOLERANCE) * travelM);
        if (travelM() > (1 + TRAVEL_TOLERANCE) * travelM) {
          fail(Fault.HOMING);
        }
      }
      case LOW_END_AGAIN -> {
        driftM = endM - lowM;
        begin(Step.PARK);
        require(Math.abs(driftM) <= DRIFT_TOLERANCE * travelM + lowDoubtM + doubtM);
      }
      default -> {}
    }
  }

  /** A swinging pole can hold the cart as an end would, so the search is first tried again. */
  private void require(boolean likeTheRigFile) {
    if (likeTheRigFile) {
      return;
    } else if (++failures == ATTEMPTS) {
      fail(Fault.HOMING);
    } else {
      resumed = Step.LOW_END;
      begin(Step.QUIET);
    }
  }

  private double park() {
    double toGoM = middleM() - positionM;
    double stoppable = Math.sqrt(2 * SLOWING * Math.max(0, toGoM - PARKED_M / 2));
    double forceN = move(1, Math.min(Math.min(PARKING_RATE * toGoM, stoppable), CRUISE_SPEED));
    if (step == Step.PARK && toGoM < PARKED_M) {
      begin(Step.DONE);
    } else if (stall.reached(true)) {
      fail(Fault.HOMING);
    }
    return forceN;
  }

  /** Moves one way, and presses ever harder while the cart is held at the furthest it has been. */
  private double move(int way, double allowedSpeed) {
    double travelM = rig.cart().travelM();
    stall.observe(way, positionM);
    double pressN = stall.pressN();
    double forceN = follow(way, allowedSpeed) + way * pressN;
    if (stall.lostM() > TRAVEL_TOLERANCE * travelM) {
      // Either a falling pole drags the cart, or the reading has turned round.
      resumed = step;
      polarity.restart();
      begin(Step.POLARITY);
    } else if (way * (positionM - startM) > (1 + TRAVEL_TOLERANCE) * travelM) {
      fail(Fault.HOMING);
    }
    return stall.pressing()
        ? way * maxN
        : Maths.limit(forceN, maxN + dragNsPerM * Math.max(0, Math.signum(forceN) * speed));
  }

  private double follow(int way, double allowedSpeed) {
    double before = wantedSpeed;
    double most = step == Step.LOW_END ? FIRST_ACCELERATION : ACCELERATION;
    wantedSpeed = Math.min(allowedSpeed, wantedSpeed + most * periodS);
    double acceleration = HEAVIER * (wantedSpeed - before) / periodS;
    return loop.force(way * wantedSpeed, way * acceleration, speed);
  }

  private void begin(Step next) {
    step = next;
    quietS = 0;
    startM = positionM;
    wantedSpeed = 0;
    loop.clear();
    stall.clear(positionM);
  }

  /** Whether the cart is parked in the middle of a track like the rig file's. */
  public boolean done() {
    return step == Step.DONE;
  }

  /** Whether it has given up, and the drive can go off. */
  public boolean abandoned() {
    return step == Step.ABANDONED;
  }

  /** Why it gave up, or null. */
  public @Nullable Fault fault() {
    return fault;
  }

  /** The middle of the track in the device's coordinates, m; NaN until it is known. */
  public double middleM() {
    return (lowM + driftM + highM) / 2;
  }

  /** The distance between the ends, m; NaN until it is known. */
  public double travelM() {
    return highM - lowM;
  }

  /** How far the reading at one end moved over a trip to the other, m; NaN until it is known. */
  public double driftM() {
    return driftM;
  }
}
