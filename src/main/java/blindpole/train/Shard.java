package blindpole.train;

import static blindpole.model.Gru.OUTPUTS;
import static blindpole.train.BatchLayer.LANES;

import blindpole.control.Design;
import blindpole.control.Pilot;
import blindpole.control.estimator.Features;
import blindpole.control.estimator.Outputs;
import blindpole.control.policy.Trim;
import blindpole.model.Gru;
import blindpole.model.Maths;
import blindpole.rig.Start;
import blindpole.rig.State;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A fixed share of the training batch, with its own random stream, so that the result does not
 * depend on which thread runs it. Its episodes carry on from one window to the next.
 */
final class Shard {
  /** How much each state's error counts: the pole's most, since the cart's is nearly known. */
  private static final float[] IMPORTANCE = {0.02f, 0.3f, 1, 1};

  /** Errors above this, in units of the untrained filter's, count by their size, not its square. */
  private static final float KNEE = 1;

  /** Errors on the way up count for this share: most of them are gone by the catch. */
  private static final float SWING_WEIGHT = 0.3f;

  /** The weight of the next reading's negative log-likelihood, which keeps the filter honest. */
  private static final double READINGS = 0.1;

  /** That likelihood is Student's, with this many degrees of freedom. */
  private static final double FREEDOM = 8;

  /** No one tick's gradient by an output may exceed this. */
  private static final float STEEPEST = 10;

  /** About the time that an error in the state takes to fade, s. */
  private static final double FADING_S = 0.64;

  static final int SHORTEST_WINDOW = 48;
  private static final int LONGEST_WINDOW = 1024;
  private static final double LONG_EPISODE_SHARE = 0.05;

  private final Design design;
  private final World world;
  private final List<Start> starts;
  private final SplittableRandom random;
  private final Gru gru;
  private final Backprop backprop;
  private final Episode[] episodes = new Episode[LANES];
  private final FilterAdjoint adjoint = new FilterAdjoint();
  private final float[] added = Lanes.rows(1);
  private final float[] byNormalised = Lanes.rows(1);
  private final int[] ticksLeft = new int[LANES];
  private final Gru.Step[] steps;
  private final FilterTape[] tapes;
  private final float[][] outputSlopes;

  /** Whether the outputs counted; they do not on the first tick of an episode. */
  private final boolean[][] counted;

  private final double[] missed = new double[State.SIZE];
  private double loss;

  Shard(Design design, World world, float[] weights, int window, long seed) {
    this.design = design;
    this.world = world;
    starts = Tuner.starts(design);
    random = new SplittableRandom(seed);
    gru = BatchLayer.network(weights);
    backprop = new Backprop(weights);

    steps = new Gru.Step[window];
    tapes = new FilterTape[window];
    outputSlopes = new float[window][LANES * OUTPUTS];
    counted = new boolean[window][LANES];
    for (int t = 0; t < window; t++) {
      steps[t] = new Gru.Step(Gru.Shape.ofWeights(weights.length), LANES);
      tapes[t] = new FilterTape();
    }

    Arrays.setAll(episodes, this::fresh);
  }

  /**
   * The ticks that a gradient goes back through, up to about {@code most}. What the filter learns
   * of the rig on the way up decides the catch; in shorter windows the network learns to trade that
   * for a smaller error now, and longer training makes it worse.
   */
  static int window(Design design, long most) {
    int wanted = design.rig().loop().ticks(design.up().durationS() + FADING_S);
    return Math.clamp(Math.min(wanted, most), SHORTEST_WINDOW, LONGEST_WINDOW);
  }

  /** The last window's gradient, summed over its steps. */
  float[] gradient() {
    return backprop.gradient;
  }

  /** The last window's mean loss on the state. */
  double loss() {
    return loss / (steps.length * LANES);
  }

  /** The last window's mean absolute error in one state. */
  double meanError(int state) {
    return missed[state] / (steps.length * LANES);
  }

  /** Flies one window with the weights as they are, and goes back through it. */
  void run() {
    fly();
    backprop.begin();
    adjoint.clear();
    for (int t = steps.length - 1; t >= 0; t--) {
      throughOutputs(t);
      backprop.back(steps[t], outputSlopes[t]);
      throughFilter(t);
    }
  }

  /** Flies one window, and no more. */
  void fly() {
    loss = 0;
    Arrays.fill(missed, 0);
    for (int t = 0; t < steps.length; t++) {

      for (int lane = 0; lane < LANES; lane++) {
        sense(t, lane);
      }
      gru.forward(steps[t]);
      for (int lane = 0; lane < LANES; lane++) {
        counted[t][lane] = episodes[lane].pilot.adjust(steps[t].output, lane * OUTPUTS);
        if (counted[t][lane]) {
          tapes[t].record(lane, episodes[lane].pilot.estimator().step());
        } else {
          tapes[t].blank(lane);
        }
        score(t, lane);
        episodes[lane].act();
      }
    }
  }

  private void sense(int t, int lane) {
    if (!counted[(t + steps.length - 1) % steps.length][lane]) {
      gru.forget(lane);
    }
    if (ticksLeft[lane]-- == 0 || episodes[lane].failed()) {
      episodes[lane] = fresh(lane);
    }
    Pilot pilot = episodes[lane].pilot;

    episodes[lane].sense();
    pilot.features().write(steps[t].features, lane * Gru.FEATURES);
  }

  /**
   * The loss is √(knee² + Σ importance · error²) − knee, so a lost pole does not drown out the
   * rest.
   */
  private void score(int t, int lane) {
    float[] slope = outputSlopes[t];
    int at = lane * OUTPUTS;
    State errors = episodes[lane].error();
    float square = 0;
    for (int i = 0; i < State.SIZE; i++) {
      float error = (float) (errors.get(i) / design.errorScale()[i]);
      missed[i] += Math.abs(errors.get(i));
      slope[at + i] = IMPORTANCE[i] * error;
      square += slope[at + i] * error;
    }
    float root = (float) Math.sqrt(KNEE * KNEE + square);
    float weight = episodes[lane].balancing() ? 1 : SWING_WEIGHT;
    loss += weight * (root - KNEE);
    for (int i = 0; i < State.SIZE; i++) {
      slope[at + i] *= weight / root;
    }
  }

  /** Completes the slopes by one tick's outputs with what they went on to do inside the filter. */
  private void throughOutputs(int t) {
    float[] slope = outputSlopes[t];
    for (int lane = 0; lane < LANES; lane++) {
      if (!counted[t][lane]) {
        Arrays.fill(slope, lane * OUTPUTS, (lane + 1) * OUTPUTS, 0);
        adjoint.clear(lane);
        backprop.cut(lane);
      }
    }
    for (int i = 0; i < State.SIZE; i++) {
      float perScale = (float) (1 / design.errorScale()[i]);
      for (int lane = 0; lane < LANES; lane++) {
        adjoint.state[i * LANES + lane] += slope[lane * OUTPUTS + i] * perScale;
      }
    }
    adjoint.adjust(tapes[t]);
    for (int i = State.SIZE; i < OUTPUTS; i++) {
      for (int lane = 0, at = i; lane < LANES; lane++, at += OUTPUTS) {
        double factor = i < Outputs.FORCE_NOISE ? 1 : Outputs.logFactorSlope(steps[t].output[at]);
        slope[at] = (float) Maths.limit(adjoint.slopes[i * LANES + lane] * factor, STEEPEST);
      }
    }
  }

  private void throughFilter(int t) {
    for (int lane = 0; lane < LANES; lane++) {
      double z = tapes[t].get(FilterTape.NORMALISED, lane);
      double byFeature =
          backprop.featureSlopes[lane * Backprop.SLOPED_FEATURES + Features.INNOVATION];
      double byLikelihood = READINGS * (FREEDOM + 1) * z / (FREEDOM + z * z);
      byNormalised[lane] = (float) (byFeature * Features.squashSlope(z) + byLikelihood);
      added[lane] = steps[t].output[lane * OUTPUTS + Outputs.INNOVATION];
    }
    adjoint.correct(tapes[t], added, byNormalised, (float) READINGS / 2);
    adjoint.predict(tapes[t]);
  }

  private Episode fresh(int lane) {
    Start start = starts.get(random.nextInt(starts.size()));
    double swingS = start == Start.UPRIGHT ? 0 : design.up().durationS();
    double longestS = random.nextDouble() < LONG_EPISODE_SHARE ? 60 : 5;
    ticksLeft[lane] = design.rig().loop().ticks(swingS + random.nextDouble(1, longestS));
    // The policy is trained afterwards, so the estimator must know the dithers that it may choose.
    double[] trim = new double[Trim.SIZE];
    trim[Trim.CATCH_DITHER] = random.nextDouble(-0.2, 0.2);
    trim[Trim.DITHER] = random.nextDouble(-0.2, 0.2);
    // Three in four have the whole of the world's roughness, and the rest anything down to none.
    double hardness = Math.min(1, 2 * Math.sqrt(random.nextDouble()));
    trim[Trim.QUIET_DITHER] = (1 - hardness) * random.nextDouble(2 * Trim.LEAST_DITHER, 0);
    return new Episode(
        design.with(new Trim(trim)), world.eased(hardness), start, random.nextLong());
  }
}
