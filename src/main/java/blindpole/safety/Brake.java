package blindpole.safety;

import blindpole.rig.RigSpec;

/**
 * Keeps the cart off the ends of the track, by its stopping distance. A swinging pole whips a light
 * cart about much faster than the two move together, so the energy to be taken out is the larger of
 * the cart's alone, and the whole mass's at the speed of its centre.
 */
final class Brake {
  /** The cart is to stop within this share of the half-travel. */
  private static final double USABLE_SHARE = 0.93;

  /** Braking is spread over at least this distance, so that a slow cart gets no kick. */
  private static final double SHORTEST_STOP_M = 0.01;

  /** By this time an encoder has been found frozen, or a cart that reads the same is still. */
  private static final double LONGEST_BLIND_S = 0.15;

  /** The pole may still be pulling, so this share of the cart's own speed counts for the whole. */
  private static final double WHIP_SHARE = 0.3;

  private final Cart cart;
  private final double latencyS;
  private final double periodS;
  private final double maxN;
  private final double deadBandN;
  private final double cartKg;
  private final double nominalKg;

  /** Cart and pole as a command feels them, at the worst. */
  private final double wholeKg;

  /** Half a swing, over which the pole's whipping averages out. */
  private final double averagingS;

  private double middleM;
  private double halfTravelM;
  private double centreSpeed;

  Brake(RigSpec rig, Limits limits, Cart cart) {
    this.cart = cart;
    latencyS = limits.latencyS();
    periodS = rig.loop().periodS();
    maxN = rig.drive().maxForceN();
    deadBandN = rig.drive().deadBandN();
    wholeKg = limits.heavyKg() / limits.weakestGain();
    cartKg = rig.cart().massKg();
    nominalKg = rig.totalMassKg();
    averagingS = Math.PI / rig.poleFrequency();
  }

  void track(double middleM, double halfTravelM) {
    this.middleM = middleM;
    this.halfTravelM = halfTravelM;
  }

  /** The centre of mass follows the force alone in the short run, and the cart in the long. */
  void sent(double forceN) {
    centreSpeed += periodS * (forceN / nominalKg + (cart.movingSpeed - centreSpeed) / averagingS);
  }

  /** Whether the last reading is at or past an end. */
  boolean atEnd() {
    return Math.abs(cart.positionM - middleM) - cart.noiseM() >= halfTravelM;
  }

  /** Whether that force pushes the cart back from the outer half of the track. */
  boolean retrieves(double forceN) {
    return Math.signum(forceN) * (middleM - cart.positionM) > halfTravelM / 2;
  }

  /** {@code forceN}, or a braking force if the cart could no longer stop after a tick of it. */
  double limit(double forceN, long nowNanos) {
    double speed = cart.movingSpeed + cart.comingNs() / wholeKg;
    double blindS = Math.min(cart.stillS(nowNanos), LONGEST_BLIND_S) + latencyS + periodS;
    double towardsPlus = limit(1, forceN, speed - cart.speedNoise(), blindS);
    return -limit(-1, -towardsPlus, -speed - cart.speedNoise(), blindS);
  }

  /** The same for one end, with force, speed and position counted towards that end. */
  private double limit(int end, double forceN, double speed, double blindS) {
    double outM = end * (cart.positionM - middleM) - cart.noiseM() + Math.max(0, speed) * blindS;
    double roomM = USABLE_SHARE * halfTravelM - outM;
    double gain = forceN * (periodS / wholeKg);
    if (energyJ(speed + gain, end * centreSpeed + gain) < (maxN - deadBandN) * roomM) {
      return forceN;
    }
    double neededN = energyJ(speed, end * centreSpeed) / Math.max(roomM, SHORTEST_STOP_M);
    return Math.min(forceN, -Math.min(maxN, neededN + deadBandN));
  }

  private double energyJ(double cartSpeed, double wholeSpeed) {
    double alone = Math.max(0, cartSpeed);
    double together = Math.min(alone, Math.max(0, wholeSpeed));
    together += WHIP_SHARE * (alone - together);
    return Math.max(cartKg * alone * alone, wholeKg * together * together) / 2;
  }
}
