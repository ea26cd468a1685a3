package blindpole.feasibility;

import blindpole.control.Design;
import blindpole.rig.Flaw;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.sim.Family;
import blindpole.train.Evaluation;
import blindpole.train.Progress;
import blindpole.train.Rivals;
import blindpole.train.Score;
import blindpole.train.Tuner;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;

/** Flies the untrained Kalman/LQR controller on rough builds of a rig, and of rigs like it. */
final class Probe {
  private static final long SEED = 0;

  /**
   * A faster loop is no harder, so all but the verdict's own trial fly at this rate at most, Hz.
   */
  private static final double FASTEST_HZ = 200;

  private static final int QUICK_RIGS = 32;
  private static final double QUICK_S = 12;

  /** A quick flight holds if no more than one of its rigs is lost. */
  private static final double HOLDING_SURVIVAL = 0.96;

  private static final int GENERATIONS = 10;
  private static final double SEARCH_S = 5;

  final RigSpec rig;
  private final Tuner tuner;

  /** With {@code careful}, the swing-up is chosen as `train` chooses it. */
  Probe(RigSpec rig, boolean careful) {
    this.rig = rig;
    tuner = careful ? new Tuner(slowed(rig), true, SEED) : Tuner.hasty(slowed(rig), SEED);
  }

  private static RigSpec slowed(RigSpec rig) {
    return rig.with(RigKey.RATE, Math.min(FASTEST_HZ, rig.loop().rateHz()));
  }

  boolean swingsUp() {
    return tuner.design().swingsUp();
  }

  /** What {@link #whole} flies. */
  Design design() {
    return tuner.designFor(rig);
  }

  Start start() {
    return swingsUp() ? Start.HANGING : Start.UPRIGHT;
  }

  /** A brief search of the controller's constants, like the first stage of training. */
  void search(int round, Progress progress) {
    tuner.searchOnce(QUICK_RIGS, SEARCH_S, GENERATIONS, round, progress);
  }

  /** Whole runs of the rig itself: homing, swing-up, so long of balancing, and lowering. */
  Score whole(int rigs, double seconds) {
    return fly(new Evaluation(rig, start(), rigs, seconds, 0, SEED, Family.HELD_OUT, swingsUp()));
  }

  /** A few short flights of a rig with the same masses, lengths and force. */
  Score quick(RigSpec similar, Start start, Family family) {
    return fly(new Evaluation(slowed(similar), start, QUICK_RIGS, QUICK_S, 0, SEED, family, false));
  }

  boolean holds(RigSpec similar) {
    return quick(similar, start(), Family.HELD_OUT).successRate() >= HOLDING_SURVIVAL;
  }

  /** The flaw that costs most, both when it is the only one and beside all the others. */
  Flaw costliestFlaw() {
    Map<Flaw, Double> costs = new EnumMap<>(Flaw.class);
    for (Flaw flaw : Flaw.values()) {
      costs.put(flaw, loss(flaw::equals) - loss(other -> other != flaw));
    }
    return Collections.max(costs.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /** With only these flaws: the time that rigs lose, and then their wander. */
  private double loss(Predicate<Flaw> flaws) {
    Score score = quick(rig, start(), Family.HELD_OUT.only(flaws));
    double wander = score.successRate() > 0 ? score.wanderM() / rig.halfTravelM() : 1;
    return 3 * (1 - score.meanSeconds() / QUICK_S) + wander;
  }

  private Score fly(Evaluation test) {
    Design design = tuner.designFor(test.world());
    return test.run(plant -> Rivals.baseline(design));
  }
}
