package blindpole.feasibility;

import blindpole.control.Design;
import blindpole.rig.RigSpec;
import blindpole.rig.RigText;
import blindpole.rig.Start;
import blindpole.sim.Family;
import blindpole.train.Progress;
import blindpole.train.Score;
import blindpole.train.Tuner;
import org.jspecify.annotations.Nullable;

/**
 * Whether a rig can be swung up and balanced, by trying: the untrained Kalman/LQR controller flies
 * whole runs on rough builds drawn within the spread, first as derived, and then after a brief
 * search of its constants. Training starts from the same place and goes further.
 *
 * @param finding what decided the verdict, in a sentence
 * @param survival the share of the trial's rigs that stayed up, from the rig's hardest start
 * @param margin null for a drive that hides the pole
 */
public record Feasibility(
    Verdict verdict, String finding, double survival, @Nullable Margin margin) {
  /** The answer. */
  public enum Verdict {
    YES,
    MARGINAL,
    NO
  }

  private static final int RIGS = 96;
  private static final double SECONDS = 30;

  /** Training removes half or more of the untrained controller's failures. */
  private static final double YES_SURVIVAL = 0.88;

  /** Advice is to leave a rig well clear of the edge. */
  private static final double EASY_SURVIVAL = 0.95;

  private static final double NO_SURVIVAL = 0.05;

  /** A first search that gets this far earns a second. */
  private static final double PROMISING = 0.5;

  public static Feasibility of(RigSpec rig, Progress progress) {
    if (rig.drive().kind().hidesThePole()) {
      return new Feasibility(
          Verdict.NO,
          "A stepper or position servo holds the cart whatever the pole does, so the pole never"
              + " shows in the position. The drive must set force or voltage.",
          0,
          null);
    }
    Probe probe = new Probe(rig, true);
    return judge(probe, trial(probe, progress));
  }

  /**
   * The verdict alone, without margins or advice.
   *
   * @return the controller that {@link #of} flies if it says yes, else null
   */
  public static @Nullable Design approved(RigSpec rig, Progress progress) {
    if (rig.drive().kind().hidesThePole()) {
      return null;
    }
    Probe probe = new Probe(rig, true);
    boolean yes =
        probe.swingsUp() == Tuner.mayHang(rig)
            && trial(probe, progress).successRate() >= YES_SURVIVAL;
    return yes ? probe.design() : null;
  }

  private static Score trial(Probe probe, Progress progress) {
    Score score = probe.whole(RIGS, SECONDS);
    for (int round = 1;
        score.successRate() < YES_SURVIVAL && round <= (score.successRate() < PROMISING ? 1 : 2);
        round++) {
      probe.search(round, progress);
      score = probe.whole(RIGS, SECONDS);
    }
    return score;
  }

  /** Whether {@link #of} would say yes with room to spare, before any search. */
  static boolean isEasy(RigSpec rig) {
    Probe probe = new Probe(rig, true);
    return probe.swingsUp() == Tuner.mayHang(rig)
        && probe.whole(RIGS, SECONDS).successRate() >= EASY_SURVIVAL;
  }

  /** A guess at {@link #isEasy}, from a tenth of the flying. */
  static boolean seemsEasy(RigSpec rig) {
    Probe probe = new Probe(rig, false);
    return probe.swingsUp() == Tuner.mayHang(rig) && probe.holds(rig);
  }

  private static Feasibility judge(Probe probe, Score score) {
    RigSpec rig = probe.rig;
    double survival = score.successRate();
    String trial =
        "In a quick trial, %.0f%% of %d builds of roughness %s %s for %.0f s."
            .formatted(
                100 * survival,
                RIGS,
                RigText.plain(rig.roughness(), 3),
                probe.swingsUp() ? "swung up and stayed up" : "stayed up",
                SECONDS);
    Margin margin = Margin.of(probe, survival >= YES_SURVIVAL);
    if (survival <= NO_SURVIVAL) {
      return probe.swingsUp()
              && probe.quick(rig, Start.UPRIGHT, Family.HELD_OUT).successRate() >= YES_SURVIVAL
          ? new Feasibility(
              Verdict.MARGINAL,
              trial + " It balances, but only if started upright.",
              survival,
              margin)
          : new Feasibility(Verdict.NO, trial, survival, margin);
    } else if (probe.swingsUp() != Tuner.mayHang(rig)) {
      return new Feasibility(
          Verdict.MARGINAL,
          "No swing-up fits the force and the travel, so it must be started upright. " + trial,
          survival,
          margin);
    }
    return survival < YES_SURVIVAL
        ? new Feasibility(
            Verdict.MARGINAL, trial + " Training may improve on that.", survival, margin)
        : new Feasibility(Verdict.YES, trial, survival, margin);
  }
}
