package blindpole.train;

import static blindpole.train.BatchLayer.LANES;

import blindpole.control.Design;
import blindpole.model.Gru;
import blindpole.rig.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Trains the network in closed loop inside the filter, on the simulator's true state and on the
 * next readings. Gradients pass through the filter, and none through the plant.
 */
public final class EstimatorTrainer {
  private static final int SHARDS = 4;
  private static final double PEAK_RATE = 0.04;

  /** The rate rises to its peak over this share of the updates. */
  private static final double WARM_UP = 0.1;

  /** A small budget shortens the windows, so as to leave at least this many updates. */
  private static final int FEWEST_UPDATES = 120;

  private static final double LUCK = 0.02;
  private static final int CURVE_POINTS = 50;
  private static final double SCALE_S = 8;

  /** The mean loss over the updates that ended after so many steps. */
  public record CurvePoint(long steps, double loss) {}

  /**
   * The network, untrained if training did it harm, and the design with its error scales.
   *
   * @param seconds in the training loop, alone
   */
  public record Result(
      Design design, float[] network, long steps, double seconds, List<CurvePoint> curve) {}

  private final float[] weights;
  private final List<Shard> shards;
  private final int updates;
  private final Progress progress;
  private final List<Soap> layers;
  private final float[] gradient;
  private final int stepsPerUpdate;
  private final List<CurvePoint> curve = new ArrayList<>();
  private int done;
  private double loss;

  private EstimatorTrainer(
      float[] weights, List<Shard> shards, int stepsPerUpdate, int updates, Progress progress) {
    this.stepsPerUpdate = stepsPerUpdate;
    layers = Gru.Shape.ofWeights(weights.length).layers().stream().map(Soap::new).toList();
    gradient = new float[weights.length];
    this.weights = weights;
    this.shards = shards;
    this.updates = updates;
    this.progress = progress;
  }

  static Result train(Design unscaled, int hidden, long steps, long seed, Progress progress) {
    World world = World.hardFor(unscaled.rig(), any -> unscaled, null, Seeds.of(seed, 4));
    int window = Shard.window(unscaled, steps / (FEWEST_UPDATES * SHARDS * LANES));
    int stepsPerUpdate = SHARDS * LANES * window;
    int updates = (int) Math.max(1, steps / stepsPerUpdate);
    float[] weights =
        initialWeights(new Gru.Shape(hidden), new SplittableRandom(Seeds.of(seed, 0)));
    Design design =
        unscaled.withErrorScale(errorScale(unscaled, world, weights, Seeds.of(seed, 1)));
    EstimatorTrainer trainer =
        new EstimatorTrainer(
            weights,
            shards(design, world, weights, window, Seeds.of(seed, 2)),
            stepsPerUpdate,
            updates,
            progress);
    float[] untrained = weights.clone();
    long began = System.nanoTime();
    while (trainer.done < updates) {
      trainer.shards.parallelStream().forEach(Shard::run);
      trainer.update();
    }
    long nanos = System.nanoTime() - began;
    // The trained network has seen far more than this trial, so it loses only by more than luck.
    Trial trial = new Trial(world.rig(), Tuner.starts(design), 128, 8, Seeds.of(seed, 3));
    boolean harms =
        trial.run(design, weights).survival() < trial.run(design, null).survival() - LUCK;
    return new Result(
        design,
        harms ? untrained : weights,
        (long) updates * stepsPerUpdate,
        nanos * 1e-9,
        trainer.curve);
  }

  /**
   * Takes one step on the gradients of the window just run, summed in a fixed order, with its norm
   * clipped. A gradient that is not finite is skipped.
   */
  private void update() {
    int perPoint = Math.max(1, updates / CURVE_POINTS);
    Arrays.fill(gradient, 0);
    for (Shard shard : shards) {
      add(gradient, shard.gradient());
      loss += shard.loss() / (SHARDS * perPoint);
    }
    double share = (double) ++done / updates;
    double rate = Adam.cosineRate(PEAK_RATE, share) * Math.min(1, share / WARM_UP);
    double norm = Adam.norm(gradient);
    for (int i = 0; Double.isFinite(norm) && i < layers.size(); i++) {
      layers.get(i).step(weights, gradient, (float) Math.min(1, stepsPerUpdate / norm), rate);
    }
    if (done % perPoint == 0) {
      curve.add(new CurvePoint((long) done * stepsPerUpdate, loss));
      loss = 0;
      progress.report("estimator", done, updates);
    }
  }

  private static List<Shard> shards(
      Design design, World world, float[] weights, int window, long seed) {
    return IntStream.range(0, SHARDS)
        .mapToObj(shard -> new Shard(design, world, weights, window, Seeds.of(seed, shard)))
        .toList();
  }

  /** The untrained filter's mean absolute errors, which are the units of the network's outputs. */
  private static double[] errorScale(Design design, World world, float[] untrained, long seed) {
    List<Shard> shards = shards(design, world, untrained, Shard.SHORTEST_WINDOW, seed);
    double[] scale = new double[State.SIZE];
    int windows = design.rig().loop().ticks(SCALE_S) / Shard.SHORTEST_WINDOW + 1;
    for (int window = 0; window < windows; window++) {
      shards.parallelStream().forEach(Shard::fly);
      for (int i = 0; i < scale.length; i++) {
        for (Shard shard : shards) {
          scale[i] += shard.meanError(i) / (SHARDS * windows);
        }
      }
    }
    return scale;
  }

  /** The output layers start at zero, so the untrained controller is the Kalman/LQR baseline. */
  static float[] initialWeights(Gru.Shape shape, SplittableRandom random) {
    float[] weights = new float[shape.weights()];
    for (Gru.Layer layer : List.of(shape.input(), shape.recurrent())) {
      for (int i = 0; i < layer.inputs() * layer.outputs(); i++) {
        weights[layer.offset() + i] =
            (float) (0.6 * random.nextGaussian() / Math.sqrt(layer.inputs()));
      }
    }
    // The keep gates' biases give the units memories from one tick to about fifty.
    int biases = (Gru.FEATURES - 1) * shape.input().outputs();
    for (int unit = 0; unit < shape.hidden(); unit++) {
      weights[biases + unit] = -2 + 6f * unit / shape.hidden();
    }
    return weights;
  }

  private static void add(float[] sum, float[] part) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += part[i];
    }
  }
}
