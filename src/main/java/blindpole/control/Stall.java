package blindpole.control;

import blindpole.rig.RigSpec;

/**
 * Tells an end stop from a rough spot, by pressing ever harder on a cart that makes no progress. An
 * end is read as a mean under one fixed force, so that it repeats whatever the belt's play and
 * stretch and the encoder's noise.
 */
final class Stall {
  private static final double PROGRESS_M = 0.001;

  /** Allowed for, whatever the rig file says of the belt. */
  private static final double SOFT_BELT_N_PER_M = 20_000;

  /** The press builds up, settles, and is measured, for these times, s. */
  private static final double BUILDING_S = 0.08;

  private static final double SETTLING_S = 0.04;
  private static final double MEASURING_S = 0.08;

  /** The gate takes a press of much longer than this for a frozen encoder. */
  private static final double PATIENCE_S = 0.45;

  private final double periodS;
  private final double maxN;
  private final double progressM;
  private final double stretchM;
  private final double measuredFromS;
  private final double smoothing;
  private double smoothM;
  private int way;
  private double furthestM;
  private double lostM;
  private double heldM;
  private double heldS;
  private double sumM;
  private int readings;

  /** The motor's ringing on its belt is no progress, and takes {@code smoothingS} to average. */
  Stall(RigSpec rig, double maxN, double noiseM, double smoothingS) {
    this.maxN = maxN;
    periodS = rig.loop().periodS();
    smoothing = Math.min(1, periodS / (2 * smoothingS));
    RigSpec.Belt belt = rig.belt();
    stretchM = belt == null ? 0 : maxN / belt.stiffnessNPerM();
    // A sudden press makes the motor overshoot the belt's stretch by as much again.
    progressM = PROGRESS_M + 2 * Math.max(stretchM, maxN / SOFT_BELT_N_PER_M) + 3 * noiseM;
    measuredFromS = BUILDING_S + rig.totalDelayS() + SETTLING_S;
  }

  void clear(double positionM) {
    furthestM = positionM;
    smoothM = positionM;
    lostM = 0;
    release(positionM);
  }

  private void release(double positionM) {
    heldM = positionM;
    heldS = 0;
    sumM = 0;
    readings = 0;
  }

  /** Takes a tick's position, on a move towards -1 or +1. */
  void observe(int towards, double positionM) {
    way = towards;
    lostM = way * (furthestM - positionM);
    furthestM = lostM < 0 ? positionM : furthestM;
    smoothM += smoothing * (positionM - smoothM);
    if (Math.abs(smoothM - heldM) > progressM) {
      release(smoothM);
      return;
    }
    heldS += periodS;
    if (heldS > measuredFromS) {
      sumM += positionM;
      readings++;
    }
  }

  /** How far the cart is behind the furthest that it has been, m. */
  double lostM() {
    return lostM;
  }

  /** The force to add while the press builds up, N. */
  double pressN() {
    return maxN * Math.max(0, 2 * heldS / BUILDING_S - 1);
  }

  /** Whether it is time for the fixed force. */
  boolean pressing() {
    return heldS > BUILDING_S;
  }

  /** Whether it is held for good; if that is {@code unexpected}, it waits for a pole to let go. */
  boolean reached(boolean unexpected) {
    return heldS > Math.max(measuredFromS + MEASURING_S, unexpected ? PATIENCE_S : 0);
  }

  /** Where the cart is held, once {@link #reached}. */
  double endM() {
    return sumM / readings - way * stretchM;
  }
}
