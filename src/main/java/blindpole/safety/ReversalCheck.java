package blindpole.safety;

import blindpole.rig.Phase;
import blindpole.rig.RigSpec;

/**
 * Notices a cart that keeps speeding up against the force. A falling or struck pole does that, and
 * so does an encoder that has turned round. The force is then chopped, which halves it, and the
 * {@link Response} tells which it is: a pole pulls whatever the force does.
 *
 * <p>An encoder that turns round also turns the speed round, so votes count for one leg of the
 * cart's travel, from one turn to the next.
 */
final class ReversalCheck {
  /** A stretch of speeding up ends when the speed falls below this share of its peak. */
  private static final double SLOWING_SHARE = 0.9;

  /** The energy that starts a chop, as shares of full force over half the track. */
  private static final double CALMING_SHARE = 0.02;

  private static final double DOUBTED_SHARE = 0.05;
  private static final double SWINGING_SHARE = 0.15;

  /** A chop needs this share of full force against the cart, and swings by at least this share. */
  private static final double LEAST_FORCE_SHARE = 0.2;

  private static final double LEAST_SWING_SHARE = 0.5;

  /** Outside a chop, only so sharp a change of force gets a vote. */
  private static final double SHARP_SHARE = 0.3;

  /** The turn of the force is itself a test, and gets two blocks or this long to be answered. */
  private static final double PATIENCE_S = 0.06;

  /** Votes: the most that is kept, what ends a chop, the least outside one, and the verdict. */
  private static final double SURE = 0.7;

  private static final double FOLLOWS = 0.35;
  private static final double DOUBTED = -0.4;
  private static final double OPPOSES = -1.7;

  /** A cart that slows to this share of its speed in a chop is being braked, whatever the votes. */
  private static final double BRAKED_SHARE = 0.3;

  /** A cart that has gained this much speed with the force, m/s, has followed it too. */
  private static final double HELPED_SPEED = 0.45;

  private static final int MOST_BLOCKS = 8;

  private final Cart cart;
  private final Response response;
  private final double periodS;
  private final double cartKg;
  private final double maxN;
  private final double trackJ;
  private final double loweringJ;
  private final int patienceTicks;

  /** The way that the cart is going on this leg, and for how many ticks it has. */
  private double way;

  private int legTicks;
  private double votes;
  private double lastSpeed;
  private double helpedSpeed;

  /**
   * The speed at the turn, and whether the cart has gained more since than any but a spinning pole
   * gives.
   */
  private double turnSpeed;

  private boolean flung;
  private int opposedTicks;
  private double startSpeed;
  private double peakSpeed;
  private double workJ;

  /** What the cart has taken in this stretch from something other than the motor. */
  private double takenJ;

  /** Ticks since the chop began; 0 if there is none. */
  private int chopTick;

  private double chopSpeed;
  private double lowN;
  private double highN;

  ReversalCheck(RigSpec rig, Limits limits, Cart cart) {
    this.cart = cart;
    response = new Response(rig);
    periodS = rig.loop().periodS();
    cartKg = rig.cart().massKg();
    maxN = rig.drive().maxForceN();
    trackJ = limits.trackJ();
    // The way down hands the cart up to all of the pole's fall.
    loweringJ = Math.max(limits.fallJ(), SWINGING_SHARE * trackJ);
    patienceTicks = Math.min(2 * response.blockTicks, rig.loop().ticks(PATIENCE_S));
  }

  /** Judges the latest reading. */
  boolean reversed() {
    response.read(cart.speed, cart.actingN());
    if (cart.speed * way <= 0) {
      way = Math.signum(cart.speed);
      legTicks = 0;
      lastSpeed = Math.abs(cart.speed);
      turnSpeed = lastSpeed;
      helpedSpeed = 0;
      flung = false;
      votes = 0;
      chopTick = 0;
    }
    double opposingN = -way * cart.actingN();
    helpedSpeed += opposingN < 0 ? Math.abs(cart.speed) - lastSpeed : 0;
    lastSpeed = Math.abs(cart.speed);
    weigh(opposingN);
    // The turn itself, which may be a bounce, is still in the first blocks.
    double mostGain = cart.fastestAcceleration * (legTicks + response.blockTicks) * periodS;
    flung |= lastSpeed - turnSpeed > mostGain;
    if (++legTicks > 2 * response.blockTicks && (opposingN > 0 || chopping())) {
      count(response.vote());
    }
    return votes < OPPOSES && !flung && Math.abs(cart.speed) > BRAKED_SHARE * chopSpeed;
  }

  private void weigh(double opposingN) {
    double speed = way * cart.speed - cart.speedNoise();
    opposedTicks = opposingN > 0 ? opposedTicks + 1 : 0;
    if (opposedTicks == 0 || speed <= SLOWING_SHARE * peakSpeed) {
      startSpeed = Math.max(0, speed);
      peakSpeed = startSpeed;
      workJ = 0;
    } else {
      peakSpeed = Math.max(peakSpeed, speed);
      workJ += opposingN * speed * periodS;
    }
    takenJ =
        speed > startSpeed ? workJ + cartKg * (speed * speed - startSpeed * startSpeed) / 2 : 0;
  }

  private void count(double vote) {
    if (chopping()) {
      votes += vote;
      chopTick = votes > FOLLOWS || chopTick >= MOST_BLOCKS * response.blockTicks ? 0 : chopTick;
    } else {
      votes = Math.clamp(votes + (response.sharpness > SHARP_SHARE ? vote : 0), DOUBTED, SURE);
    }
  }

  /** The force for this tick of that phase: {@code forceN}, unless it is being chopped. */
  double probe(double forceN, Phase phase) {
    if (!chopping()) {
      if (takenJ <= allowedJ(phase)
          || opposedTicks < patienceTicks
          || -way * forceN < LEAST_FORCE_SHARE * maxN) {
        return forceN;
      }
      double swingN = Math.clamp(2 * Math.abs(forceN), LEAST_SWING_SHARE * maxN, maxN);
      highN = Math.min(maxN, -way * forceN + swingN / 2);
      lowN = highN - swingN;
      chopSpeed = Math.abs(cart.speed);
      votes = Math.min(votes, 0);
    }
    return -way * (chopTick++ / response.blockTicks % 2 == 0 ? lowN : highN);
  }

  /** A chop would spoil a swing, so a controller that still has the pole is allowed more. */
  private double allowedJ(Phase phase) {
    if (votes > FOLLOWS || (helpedSpeed > HELPED_SPEED && votes > DOUBTED)) {
      return 2 * loweringJ;
    } else if (phase == Phase.CALM || phase == Phase.RECOVER || phase == Phase.STOP) {
      return CALMING_SHARE * trackJ;
    } else if (votes <= DOUBTED) {
      return DOUBTED_SHARE * trackJ;
    }
    return phase == Phase.LOWER ? loweringJ : Math.max(loweringJ / 2, SWINGING_SHARE * trackJ);
  }

  private boolean chopping() {
    return chopTick > 0;
  }
}
