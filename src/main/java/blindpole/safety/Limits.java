package blindpole.safety;

import blindpole.rig.Flaw;
import blindpole.rig.RigSpec;

/**
 * The worst that a healthy rig within the file's spread can do. Anything beyond it is a fault.
 *
 * @param latencyS from a command until a speed taken from two readings shows it
 * @param lightKg the least mass that a force can feel: the cart's alone
 * @param heavyKg the most: the cart's and the pole's
 * @param weakestGain the least force that the motor gives for each newton asked for
 * @param breakawayN a command above this moves any cart that the pole does not hold back
 * @param noiseM the standard deviation of a reading
 * @param poleN the largest sideways force of a pole that falls from upright
 * @param homingN the most force allowed on a still cart while the ends of the track are unknown
 * @param dragNsPerM what its speed adds to that
 * @param trackJ the work of full force over half the track, by the file
 * @param fallJ the energy of the pole's fall, 2 m g l, by the file
 * @param endStopJ what an end stop must take if the drive is cut at the worst moment: full force
 *     over half the track, beyond which the gate brakes, and the pole's fall from upright
 */
public record Limits(
    double latencyS,
    double lightKg,
    double heavyKg,
    double weakestGain,
    double breakawayN,
    double noiseM,
    double poleN,
    double homingN,
    double dragNsPerM,
    double trackJ,
    double fallJ,
    double endStopJ) {

  /** Above this speed, m/s, homing may only slow the cart down. */
  public static final double HOMING_SPEED = 1.3;

  /** The peak of sin θ (2 − 3 cos θ): that force in units of m g l / L. */
  private static final double POLE_FORCE_PEAK = 3.05;

  /** What homing has left for speeding up, m/s². */
  private static final double HOMING_ACCELERATION = 1.8;

  public static Limits of(RigSpec rig) {
    RigSpec.Cart cart = rig.cart();
    RigSpec.Drive drive = rig.drive();
    double spread = rig.spread();
    double gravity = rig.physics().gravity();
    double heavyKg = rig.totalMassKg() * (1 + spread);
    double weakestGain = 1 - spread / 2;
    double stictionN = cart.coulombN() * (1 + 2 * spread) * (2 * cart.stictionRatio() - 1);
    double tiltN = heavyKg * gravity * (Math.abs(cart.tiltRad()) + RigSpec.Cart.LEVELLING_RAD);
    double breakawayN = drive.deadBandN() + (stictionN + tiltN + drive.coggingN()) / weakestGain;
    // A calibration tells the controller of a flaw, and leaves the flaw as large as it was.
    RigSpec built = rig.withCalibration(null);
    double roughN =
        Flaw.DEAD_BAND.most(built)
            + (Flaw.COGGING.most(built) + Flaw.RAIL.most(built) * stictionN) / weakestGain;
    double pushN = drive.maxForceN() * (1 + spread / 2);
    double topSpeed = pushN / drive.backEmfNsPerM();
    double pushJ = Math.min(pushN * rig.halfTravelM(), heavyKg * topSpeed * topSpeed / 2);
    double heavyPoleKgM = rig.pole().massKg() * (1 + spread) * rig.pole().comM() * (1 + spread / 2);
    return new Limits(
        rig.loop().delayS() + drive.lagS() + rig.loop().periodS() / 2,
        cart.massKg() * (1 - spread),
        heavyKg,
        weakestGain,
        breakawayN,
        rig.encoder().noiseM() + Flaw.ENCODER_NOISE.most(built),
        POLE_FORCE_PEAK * rig.coupling() * heavyKg * gravity,
        Math.min(drive.maxForceN(), breakawayN + roughN + heavyKg * HOMING_ACCELERATION),
        cart.viscousNsPerM() + drive.backEmfNsPerM(),
        drive.maxForceN() * rig.halfTravelM(),
        2 * rig.pole().massKg() * rig.pole().comM() * gravity,
        pushJ + 2 * heavyPoleKgM * gravity);
  }
}
