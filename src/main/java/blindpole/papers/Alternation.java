package blindpole.papers;

import blindpole.model.Model;
import blindpole.train.Adam;
import blindpole.train.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Bakker's method on a cart-pole, as his conclusion proposes it: model/critic and actor learn in
 * turn, and each actor guides the next exploration. A round makes the actor worse as often as
 * better, so the networks go back to their best after one that does, and are drawn anew when they
 * stall.
 */
final class Alternation {
  static final int ROUNDS = 200;

  private static final int CRITIC_UPDATES = 4000;
  private static final int ACTOR_UPDATES = 1000;
  private static final int SCALING_TICKS = 10_000;
  private static final double CRITIC_RATE = 0.008;

  /** The rates have halved after so many rounds of a run. */
  private static final double COOLING_ROUNDS = 8;

  /** A promising run is refined at a random share of the rates, down to this. */
  private static final double LEAST_PACE = 0.02;

  /** A run ends after this many rounds without a new best; twice as many once it is promising. */
  private static final int PATIENCE = 6;

  /** Every round is screened on the same rigs. One that never fails there is tested at length. */
  private static final int SCREEN_EPISODES = 50;

  private static final double SCREEN_S = 15;
  private static final int TEST_EPISODES = 100;
  private static final double TEST_S = 60;

  /** Shares of the screen's steps from which a run is promising, and of the test's that will do. */
  private static final double PROMISING = 0.4;

  private static final double ENOUGH = 0.98;

  /** The tests allow this share of the half-travel, within which a supervisor leaves it alone. */
  private static final double TESTED_TRAVEL = 0.6;

  /** The cells need some ten ticks of memory, and the observation is all there is to go on. */
  private static final Critic.Settings SETTINGS = new Critic.Settings(2, 0, 1, 2);

  private final Balancing task;
  private final SplittableRandom random;
  private final double[] constants;
  private final Dither dither;
  private final long screenSeed;
  private final List<Figure.Point> curve = new ArrayList<>();

  /** A model, and the share of the screen's steps that it lasted plus that of the test's. */
  private record Tested(Model model, double merit) {}

  Alternation(Balancing task, SplittableRandom random) {
    this.task = task;
    this.random = random;
    BlindPushes pushes = new BlindPushes(task.pushN(), random);
    constants = Whitening.fit(Recording.collect(practice(), pushes, SCALING_TICKS, random));
    dither = Dither.of(task.rig());
    screenSeed = random.nextLong();
  }

  private Balancing practice() {
    return task.from(Balancing.Starts.ANYWHERE);
  }

  /** The best model of so many rounds, or the first that passes its test. */
  Learning learn(int rounds, Progress progress) {
    Tested best = run(rounds, progress);
    while (curve.size() < rounds && best.merit < 1 + ENOUGH) {
      Tested next = run(rounds, progress);
      best = next.merit > best.merit ? next : best;
    }
    progress.report("model/critic and actor", rounds, rounds);
    return new Learning(best.model, steps(curve.size()), curve, task.rig().loop().ticks(SCREEN_S));
  }

  private Tested run(int rounds, Progress progress) {
    Task practice = new ForceTask(practice(), constants, dither);
    Critic critic = new Critic(practice, SETTINGS, random);
    ActorTrainer actor = new ActorTrainer(practice, critic, random);
    Tested best = new Tested(model(critic, actor), 0);
    int left = PATIENCE;
    for (int round = 0; left-- > 0 && curve.size() < rounds && best.merit < 1 + ENOUGH; round++) {
      progress.report("model/critic and actor", curve.size(), rounds);
      double pace =
          best.merit < PROMISING
              ? Adam.cosineRate(1, round / (round + COOLING_ROUNDS))
              : Math.pow(LEAST_PACE, random.nextDouble(0.25, 1));
      learnValues(critic, pace);
      Lstm frozen = critic.model();
      for (int update = 0; update < ACTOR_UPDATES; update++) {
        actor.learn(frozen, (double) update / ACTOR_UPDATES, pace);
      }
      Tested tested = test(model(critic, actor));
      if (tested.merit > best.merit) {
        best = tested;
        left = best.merit < PROMISING ? Math.max(left, PATIENCE / 2) : 2 * PATIENCE;
      } else if (best.merit >= PROMISING) {
        restore(best.model, BakkerLaw.MODEL_CRITIC, critic.weights);
        restore(best.model, BakkerLaw.ACTOR, actor.weights);
      }
      critic.guide(actor.actor());
    }
    return best;
  }

  /** The phase ends on the mean weights of its second half, whose slopes are less noisy. */
  private static void learnValues(Critic critic, double pace) {
    float[] mean = new float[critic.weights.length];
    for (int update = 1; update <= CRITIC_UPDATES; update++) {
      critic.learn(CRITIC_RATE * pace);
      int averaged = update - CRITIC_UPDATES / 2;
      for (int i = 0; averaged > 0 && i < mean.length; i++) {
        mean[i] += (critic.weights[i] - mean[i]) / averaged;
      }
    }
    System.arraycopy(mean, 0, critic.weights, 0, mean.length);
  }

  private static void restore(Model from, String name, float[] weights) {
    System.arraycopy(from.weights(name, weights.length), 0, weights, 0, weights.length);
  }

  private Model model(Critic critic, ActorTrainer actor) {
    Map<String, double[]> arrays =
        Map.of(
            LearnedLaw.DIFFERENCES, constants,
            Dither.ARRAY, dither.numbers(),
            BakkerLaw.MODEL_CRITIC, Model.widen(critic.weights),
            BakkerLaw.ACTOR, Model.widen(actor.weights));
    return new Model(task.rig(), Model.Method.BAKKER, false, 0, arrays);
  }

  private Tested test(Model model) {
    Law law = new BakkerLaw(model);
    Balancing near = task.within(TESTED_TRAVEL);
    int screen = task.rig().loop().ticks(SCREEN_S);
    double lasted = near.meanSteps(law, SCREEN_EPISODES, screen, new SplittableRandom(screenSeed));
    curve.add(new Figure.Point(steps(curve.size() + 1), lasted));
    if (lasted < screen) {
      return new Tested(model, lasted / screen);
    }
    int limit = task.rig().loop().ticks(TEST_S);
    return new Tested(model, 1 + near.meanSteps(law, TEST_EPISODES, limit, random) / limit);
  }

  private static int steps(int rounds) {
    return rounds * (CRITIC_UPDATES + ACTOR_UPDATES) * Critic.LANES;
  }
}
