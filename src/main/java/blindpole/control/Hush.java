package blindpole.control;

import blindpole.model.Maths;
import blindpole.rig.RigSpec;
import blindpole.rig.State;

/**
 * Stills the host's dither before a guest's turn. A guest expects to begin near rest, and one that
 * meets the cart in mid-swing takes its speed for a fall. This puts the cart under the pole and
 * stops the pair's drift d = v + Lω, for which d' = gθ, by asking for θ'' = −3wω − 3w²θ − w³d/g. A
 * still cart shows nothing of the pole, so it lasts only a moment.
 */
final class Hush {
  /** w is this many times the pole's frequency, or as much as the delay allows. */
  private static final double BRISKNESS = 3;

  private static final double DELAY_SHARE = 0.36;

  /** It has done its work when θ and ω/z are within this, rad, and d within this share of Lz. */
  private static final double QUIET_RAD = 0.035;

  private static final double QUIET_DRIFT = 0.02;

  /** Or after so many of 1/w. */
  private static final double LONGEST = 7;

  /** The most drift that it takes on, as a share of Lz. */
  private static final double DRIFT = 0.15;

  private final RigSpec rig;
  private final double cartKg;
  private final double lengthM;
  private final double frequency;
  private final double briskness;
  private double ageS;

  Hush(RigSpec rig) {
    this.rig = rig;
    cartKg = rig.totalMassKg() * (1 - rig.coupling());
    lengthM = rig.pendulumLengthM();
    frequency = rig.poleFrequency();
    briskness =
        Math.min(BRISKNESS * frequency, DELAY_SHARE / (rig.totalDelayS() + rig.loop().periodS()));
  }

  void clear() {
    ageS = 0;
  }

  /** Whether the drift is one that it can stop with a small lean. */
  boolean suits(State state) {
    return Math.abs(drift(state)) < DRIFT * lengthM * frequency;
  }

  private double drift(State state) {
    return state.speed + lengthM * state.rate;
  }

  boolean done(State state) {
    // Full force one way or the other cannot still anything.
    return rig.drive().kind() == RigSpec.DriveKind.TWO_FORCE
        || ageS * briskness > LONGEST
        || (Math.max(state.lean(), Math.abs(state.rate) / frequency) < QUIET_RAD
            && Math.abs(drift(state)) < QUIET_DRIFT * lengthM * frequency);
  }

  /** This tick's force, N. {@code pendingNs} has been sent and does not yet show in the state. */
  double force(State state, double pendingNs) {
    ageS += rig.loop().periodS();
    double rate = state.rate - pendingNs / (cartKg * lengthM);
    double angle = State.wrap(state.angle) + rig.totalDelayS() * (state.rate + rate) / 2;
    double drift = drift(state) / rig.physics().gravity() + rig.totalDelayS() * angle;
    double forceN =
        cartKg * lengthM * briskness * (briskness * (briskness * drift + 3 * angle) + 3 * rate)
            + rig.totalMassKg() * rig.physics().gravity() * angle
            + (rig.cart().viscousNsPerM() + rig.drive().backEmfNsPerM()) * state.speed;
    return Maths.limit(
        forceN + Math.copySign(rig.drive().deadBandN(), forceN), rig.drive().maxForceN());
  }
}
