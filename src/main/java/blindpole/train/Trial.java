package blindpole.train;

import static blindpole.train.BatchLayer.LANES;

import blindpole.control.Design;
import blindpole.control.estimator.Estimate;
import blindpole.model.Gru;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A quick closed-loop test, for searches: batched, and without the runtime's gate. The same trial
 * puts every design on the same rigs.
 *
 * @param world the rigs are drawn within its spread
 * @param starts taken in turn
 * @param rigs a multiple of 16
 * @param seconds of balancing, after the swing-up if there is one
 */
public record Trial(RigSpec world, List<Start> starts, int rigs, double seconds, long seed) {
  /** Force and innovations count from this long into the balancing, s. */
  private static final double SETTLED_S = 2.5;

  /**
   * Means over the rigs.
   *
   * @param survival the share that lasted
   * @param lifetime the share of the time that they lasted
   * @param excursion the square of each one's furthest position, over the half-travel's
   * @param forceN RMS force once settled
   * @param angleErrorRad the mean size of the estimate's error
   * @param innovationM the mean of {@link Estimate#recentInnovation} once settled
   */
  public record Result(
      double survival,
      double lifetime,
      double excursion,
      double forceN,
      double angleErrorRad,
      double innovationM) {
    /** What searches minimise: failures, early ones most, and then nearness to the ends. */
    public double risk() {
      return 2 - survival - lifetime + 0.5 * excursion;
    }

    /** Force counts against survival only where it would come near to overheating the motor. */
    double overload(RigSpec rig) {
      boolean fixed = rig.drive().kind() == RigSpec.DriveKind.TWO_FORCE;
      return fixed ? 0 : 2 * Math.max(0, forceN / rig.drive().continuousForceN() - 0.6);
    }
  }

  private record Batch(Gru gru, Gru.Step step) {
    Batch(float[] weights) {
      this(BatchLayer.network(weights), new Gru.Step(Gru.Shape.ofWeights(weights.length), LANES));
    }
  }

  private static final class Tally {
    int survivors;
    double lifetime;
    double excursion;
    double ticks;
    double angleError;
    double innovation;
    double settledTicks;

    double squareForce;

    Tally add(Tally other) {
      survivors += other.survivors;
      ticks += other.ticks;
      angleError += other.angleError;
      innovation += other.innovation;
      lifetime += other.lifetime;
      excursion += other.excursion;
      settledTicks += other.settledTicks;

      squareForce += other.squareForce;
      return this;
    }
  }

  /** Runs a design with a network, or without one as the Kalman/LQR baseline. */
  public Result run(Design design, float @Nullable [] network) {
    Tally sum = new Tally();
    IntStream.range(0, rigs / LANES)
        .parallel()
        .mapToObj(batch -> runBatch(design, network, batch))
        .toList()
        .forEach(sum::add);
    double ticks = Math.max(1, sum.settledTicks);
    return new Result(
        (double) sum.survivors / rigs,
        sum.lifetime / rigs,
        sum.excursion / rigs,
        Math.sqrt(sum.squareForce / ticks),
        sum.angleError / sum.ticks,
        sum.innovation / ticks);
  }

  private Tally runBatch(Design design, float @Nullable [] network, int batch) {
    Batch batched = network == null ? null : new Batch(network);
    int upAt = starts.getFirst() == Start.UPRIGHT ? 0 : world.loop().ticks(design.up().durationS());
    int settledAt = upAt + world.loop().ticks(SETTLED_S);
    int ticks = upAt + world.loop().ticks(seconds);
    Episode[] episodes = new Episode[LANES];
    for (int lane = 0; lane < LANES; lane++) {
      episodes[lane] =
          new Episode(
              design,
              world,
              starts.get(lane % starts.size()),
              Seeds.of(seed, batch * LANES + lane));
    }
    Tally tally = new Tally();
    boolean[] over = new boolean[LANES];
    double[] furthest = new double[LANES];
    for (int tick = 0; tick < ticks; tick++) {
      for (int lane = 0; lane < LANES; lane++) {
        if (!over[lane]) {
          episodes[lane].sense();
          if (batched != null) {
            episodes[lane].pilot.features().write(batched.step.features, lane * Gru.FEATURES);
          }
        }
      }
      if (batched != null) {
        batched.gru.forward(batched.step);
      }
      for (int lane = 0; lane < LANES; lane++) {
        if (!over[lane]) {
          Episode episode = episodes[lane];
          if (batched != null && !episode.pilot.adjust(batched.step.output, lane * Gru.OUTPUTS)) {
            batched.gru.forget(lane);
          }
          tally.ticks++;
          double errorRad = Math.abs(episode.error().angle);
          tally.angleError += errorRad < Math.PI ? errorRad : Math.PI;
          double forceN = episode.act();
          double squareX = episode.truth.x * episode.truth.x;
          over[lane] = episode.failed();
          furthest[lane] = squareX > furthest[lane] ? squareX : furthest[lane];
          tally.lifetime += 1.0 / ticks;
          if (tick >= settledAt && !over[lane]) {
            tally.settledTicks++;
            tally.innovation += episode.pilot.estimator().recentInnovation();

            tally.squareForce += forceN * forceN;
          }
        }
      }
    }
    for (int lane = 0; lane < LANES; lane++) {
      tally.survivors += over[lane] ? 0 : 1;
      tally.excursion += furthest[lane] / (world.halfTravelM() * world.halfTravelM());
    }
    return tally;
  }
}
