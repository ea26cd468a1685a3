package blindpole.control;

import blindpole.rig.RigSpec;

/**
 * Shows the polarity on a cart that the pole is throwing about. The shake is much faster than the
 * pole, so a fourth difference of the readings keeps it and rejects most of any swing; what is left
 * changes its verdict with every push.
 */
final class Shake {
  /** Binomial weights: the fourth difference, once the signs of the shake are applied. */
  private static final double[] WEIGHTS = {1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};

  private static final double QUARTER_PERIOD_S = 0.03;

  /** So many pushes in a row make a verdict, and it gives up after so many cycles. */
  private static final int AGREEING = 4;

  private static final int CYCLES = 8;

  private final double forceN;
  private final double leastM;
  private final int delayTicks;
  private final int quarterTicks;
  private final double[] answersM = new double[WEIGHTS.length];
  private boolean running;
  private int tick;
  private int answers;

  /** How many pushes in a row the reading has followed (above 0) or opposed (below). */
  private int streak;

  Shake(RigSpec rig, double forceN, double leastM) {
    this.forceN = forceN;
    this.leastM = leastM;
    delayTicks = rig.loop().ticks(rig.totalDelayS());
    RigSpec.Belt belt = rig.belt();
    // Above the belt's antiresonance, sqrt(k / m), the motor moves against a free mass. Stay at
    // 0.6.
    double beltS =
        belt == null ? 0 : Math.PI / 1.2 * Math.sqrt(rig.cart().massKg() / belt.stiffnessNPerM());
    quarterTicks =
        Math.max(Math.max(2, delayTicks), rig.loop().ticks(Math.max(QUARTER_PERIOD_S, beltS)));
  }

  /** A square wave that starts in the middle of a push, so that the cart does not drift. */
  private static int sign(int tick, int quarterTicks) {
    return (tick + quarterTicks) / (2 * quarterTicks) % 2 == 0 ? 1 : -1;
  }

  void start() {
    clear();
    running = true;
  }

  /** Forgets its verdict. */
  void clear() {
    tick = 0;
    answers = 0;
    streak = 0;
  }

  double command(double positionM) {
    // A free mass is furthest back in the middle of each push forward, a dragged one sooner.
    int seen = tick - delayTicks + quarterTicks / 2;
    if (seen > quarterTicks && seen % (2 * quarterTicks) == 0) {
      System.arraycopy(answersM, 0, answersM, 1, answersM.length - 1);
      answersM[0] = -sign(seen, quarterTicks) * positionM;
      if (++answers >= answersM.length) {
        judge();
      }
    }
    double shakeN = forceN * sign(tick++, quarterTicks);
    boolean over = tick % (2 * quarterTicks) == 0 && opposes();
    running = !follows() && !over && tick < 4 * CYCLES * quarterTicks;
    return shakeN;
  }

  private void judge() {
    double sumM = 0;
    for (int i = 0; i < WEIGHTS.length; i++) {
      sumM += WEIGHTS[i] * answersM[i];
    }
    int verdict = Math.abs(sumM) > leastM ? (int) Math.signum(sumM) : 0;
    streak = verdict * streak > 0 ? streak + verdict : verdict;
  }

  boolean running() {
    return running;
  }

  boolean follows() {
    return streak >= AGREEING;
  }

  boolean opposes() {
    return streak <= -AGREEING;
  }
}
