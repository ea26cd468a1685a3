package blindpole.runtime;

import blindpole.rig.Sample;

/**
 * Puts readings on the controller's even grid of ticks, and so decides which are fresh, for the
 * controller and the gate alike. A device's usual lag is part of the rig's delay and is left alone;
 * only what a reading is later than that is taken out. Commands are put on the same grid.
 */
final class Retimer {
  /**
   * A single reading later than this share of a period is left out: its command would act late too.
   */
  private static final double LATEST_SHARE = 0.35;

  /** The usual lag is the least seen, which rises by this share of a period each tick. */
  private static final double FORGETTING_SHARE = 1e-3;

  /** After this many late readings in a row the whole loop has shifted, and so does the grid. */
  private static final int SHIFTED_AFTER = 5;

  private final long periodNanos;
  private double usualNanos = Double.POSITIVE_INFINITY;
  private double usualAnswerNanos = Double.POSITIVE_INFINITY;
  private double earlierN;
  private int lateInARow;
  private long lastNanos;
  private double lastM = Double.NaN;

  Retimer(long periodNanos) {
    this.periodNanos = periodNanos;
  }

  /** The position at the tick that was due at {@code dueNanos}, or NaN if it is not fresh. */
  double position(Sample sample, long dueNanos) {
    if (!sample.fresh || !Double.isFinite(sample.positionM)) {
      return Double.NaN;
    }
    double lagNanos = (double) (sample.timeNanos - dueNanos);
    usualNanos = usual(usualNanos, lagNanos);
    double movedM = sample.positionM - lastM;
    double sinceNanos = (double) (sample.timeNanos - lastNanos);
    lastM = sample.positionM;
    lastNanos = sample.timeNanos;
    boolean late = lagNanos - usualNanos > LATEST_SHARE * periodNanos;
    lateInARow = late ? lateInARow + 1 : 0;
    if (lateInARow == 1) {
      return Double.NaN;
    } else if (lateInARow == SHIFTED_AFTER) {
      usualNanos = lagNanos;
      lateInARow = 0;
    }
    double lateNanos = lagNanos - usualNanos;
    return lateNanos > 0 && sinceNanos > lateNanos
        ? lastM - movedM * lateNanos / sinceNanos
        : lastM;
  }

  /**
   * The mean force over the tick that was due at {@code dueNanos}. A command that goes out late
   * leaves the one before acting for that long, which the filter would take for the pole's doing.
   */
  double meanForce(double sentN, long answeredNanos, long dueNanos) {
    double changeN = sentN - earlierN;
    earlierN = sentN;
    if (answeredNanos == 0) {
      return sentN;
    }
    double lagNanos = (double) (answeredNanos - dueNanos);
    usualAnswerNanos = usual(usualAnswerNanos, lagNanos);
    return sentN - changeN * Math.min(1, (lagNanos - usualAnswerNanos) / periodNanos);
  }

  private double usual(double untilNowNanos, double lagNanos) {
    return Math.min(lagNanos, untilNowNanos + FORGETTING_SHARE * periodNanos);
  }
}
