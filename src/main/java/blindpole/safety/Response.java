package blindpole.safety;

import blindpole.rig.Flaw;
import blindpole.rig.RigSpec;

/**
 * Whether the cart's acceleration follows quick changes of the force. Each is averaged over three
 * blocks of ticks, and only the second difference is kept, of which a pole's smooth pull has
 * little.
 */
final class Response {
  /**
   * A block lasts this long in units of sqrt(m / k). Above a belt's antiresonance the motor seems
   * to move against the force; this stays below it with a belt a third as stiff as the file says.
   */
  private static final double BELT_RADIANS = 5.9;

  /** What is assumed of a belt that the rig file leaves out. */
  private static final double USUAL_BELT_N_PER_M = 60_000;

  private static final double SHORTEST_BLOCK_S = 0.02;

  /** Changes below this share of full force count for little: friction makes such. */
  private static final double FAINT_SHARE = 0.15;

  /**
   * What the encoder's error may add to a second difference, as a share of full force; a chop's is
   * 2.
   */
  private static final double RIPPLE_SHARE = 1.4;

  final int blockTicks;

  /** The second difference of the force behind the last vote, as a share of full force. */
  double sharpness;

  private final double maxN;

  /** Between the cart's mass and the whole, over a period, kg/s. */
  private final double massPerS;

  /** Above this speed, m/s, the encoder's error over a turn could pass for an answer. */
  private final double fastestSpeed;

  /**
   * Rings of the last three blocks: the force that each tick's speed shows, and that was sent. Each
   * is stored twice over, so that it can be read straight on from the newest.
   */
  private final double[] shownN;

  private final double[] sentN;

  /** A parabola over each block, which leaves out the ticks at its edges. */
  private final double[] weights;

  private int newest;
  private double lastSpeed;

  Response(RigSpec rig) {
    RigSpec.Belt belt = rig.belt();
    double stiffness = belt == null ? USUAL_BELT_N_PER_M : belt.stiffnessNPerM();
    double blockS = BELT_RADIANS * Math.sqrt(rig.totalMassKg() / stiffness);
    double rateHz = rig.loop().rateHz();
    int n = Math.max(2, (int) Math.ceil(Math.max(SHORTEST_BLOCK_S, blockS) * rateHz));
    blockTicks = n;
    maxN = rig.drive().maxForceN();
    massPerS = Math.sqrt(rig.cart().massKg() * rig.totalMassKg()) * rateHz;
    double slopeError = Flaw.ENCODER_ERROR.most(rig.withCalibration(null));
    // A second difference is four times an amplitude, here that of an error at the chop's own rate.
    fastestSpeed = RIPPLE_SHARE * maxN / (4 * slopeError * Math.PI / n * massPerS);
    weights = new double[3 * n - 1];
    for (int age = 0; age < weights.length; age++) {
      int into = (age + 1) % n;
      weights[age] = (age / n == 1 ? -12.0 : 6.0) * into * (n - into) / (n * (n * n - 1.0));
    }
    shownN = new double[2 * weights.length];
    sentN = new double[2 * weights.length];
  }

  /** Takes the cart's speed, and the force behind its last change. */
  void read(double speed, double actingN) {
    newest = newest == 0 ? weights.length - 1 : newest - 1;
    shownN[newest] = massPerS * (speed - lastSpeed);
    sentN[newest] = actingN;
    shownN[newest + weights.length] = shownN[newest];
    sentN[newest + weights.length] = actingN;
    lastSpeed = speed;
  }

  /** This tick's vote. A block's add up to 1 if the cart follows, and to -1 if it opposes. */
  double vote() {
    double shown = bend(shownN);
    double sent = bend(sentN);
    sharpness = Math.abs(sent);
    double vote = 2 * shown * sent / (shown * shown + sent * sent + FAINT_SHARE * FAINT_SHARE);
    return (Math.abs(lastSpeed) < fastestSpeed ? vote : Math.max(0, vote)) / blockTicks;
  }

  private double bend(double[] ringN) {
    double sumN = 0;
    for (int age = 0; age < weights.length; age++) {
      sumN += weights[age] * ringN[newest + age];
    }
    return sumN / maxN;
  }
}
