package blindpole.safety;

import blindpole.rig.RigSpec;

/**
 * Notices a controller whose force has stuck or turned round: it goes on pushing towards an end
 * while the gate brakes, or it puts energy in while it claims to be taking it out.
 */
final class RunawayCheck {
  /** A sound controller that has just been struck may push against the brake for a moment. */
  private static final double DEFIANCE_S = 0.075;

  /** Defiance is forgotten this many times more slowly than it adds up. */
  private static final double FORGIVING = 20;

  /** The work allowed while calming, as a share of full force over half the track. */
  private static final double WORK_SHARE = 0.2;

  /** If it is more: this share of the pole's fall, which a pole heavier than its file's takes. */
  private static final double FALL_SHARE = 0.7;

  /** The controller is warned at this share of that. */
  private static final double WARNING_SHARE = 0.7;

  private static final double WORK_MEMORY_S = 0.8;

  private final Cart cart;
  private final Limits limits;
  private final double periodS;
  private final double allowedJ;
  private boolean defies;
  private double defiedS;
  private double workJ;

  RunawayCheck(RigSpec rig, Limits limits, Cart cart) {
    this.cart = cart;
    this.limits = limits;
    periodS = rig.loop().periodS();
    allowedJ = Math.max(WORK_SHARE * limits.trackJ(), FALL_SHARE * limits.fallJ());
  }

  /** Judges a tick's force, before and after the brake. */
  boolean runaway(double wantedN, double brakedN, boolean calming) {
    defies = Math.signum(wantedN - brakedN) == Math.signum(wantedN) && wantedN != 0;
    defiedS = defies ? defiedS + periodS : Math.max(0, defiedS - periodS / FORGIVING);
    double speed = Math.abs(cart.speed);
    double frictionW = (limits.breakawayN() + limits.dragNsPerM() * speed) * speed;
    double powerW = wantedN * cart.speed - frictionW - workJ / WORK_MEMORY_S;
    workJ = calming ? Math.max(0, workJ + powerW * periodS) : 0;
    return defiedS > DEFIANCE_S || workJ > allowedJ;
  }

  /** Whether another tick like the last may be a runaway. */
  boolean lastChance() {
    return (defies && defiedS + periodS > DEFIANCE_S) || workJ > WARNING_SHARE * allowedJ;
  }
}
