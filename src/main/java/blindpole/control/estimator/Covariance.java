package blindpole.control.estimator;

import static blindpole.control.estimator.Parameters.SIZE;
import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.SPEED;
import static blindpole.rig.State.X;

import blindpole.rig.State;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The covariance P of the filter's state vector. It stays exactly symmetric. Its work is in plain
 * loops along whole rows, which the JIT vectorises.
 */
final class Covariance {
  /** Whole vectors, and one for the turn that the JIT runs alone. The padding stays zero. */
  private static final int WIDTH = Math.ceilDiv(SIZE, 8) * 8 + 1;

  /** Rows that share one pass, and so the cost of entering a vector loop. */
  private static final int PASS = 4;

  private static final double[] ZEROS = new double[WIDTH];

  private final double[][] p = new double[Math.ceilDiv(SIZE, PASS) * PASS][WIDTH];
  private final double[] withCart = new double[WIDTH];
  private final double[] withPole = new double[WIDTH];
  private final double[] scaled = new double[WIDTH];
  private final int[] cartPlaces = places(FilterStep.CART_PLACES);
  private final int[] polePlaces = places(FilterStep.POLE_PLACES);
  private final int[] readingPlaces = places(FilterStep.READING_PLACES);

  /** Those places, and enough of the others to make whole passes. */
  private static int[] places(List<Integer> needed) {
    return IntStream.concat(needed.stream().mapToInt(i -> i), IntStream.range(0, SIZE))
        .distinct()
        .limit((long) Math.ceilDiv(needed.size(), PASS) * PASS)
        .toArray();
  }

  void clear() {
    for (double[] row : p) {
      Arrays.fill(row, 0);
    }
  }

  double variance(int index) {
    return p[index][index];
  }

  void addVariance(int index, double variance) {
    p[index][index] += variance;
  }

  /** P ← P + weight · v vᵀ. */
  void addOuter(double[] v, double weight) {
    for (int i = 0; i < SIZE; i++) {
      for (int j = 0; v[i] != 0 && j < SIZE; j++) {
        p[i][j] += weight * (v[i] * v[j]);
      }
    }
  }

  /** P ← F P Fᵀ + Q. */
  void predict(FilterStep step) {
    // The covariances of each entry with the two accelerations, and theirs with each other.
    times(step.cart, cartPlaces, withCart);
    times(step.pole, polePlaces, withPole);
    double cartCart = step.forceVariance + dot(step.cart, cartPlaces, withCart);
    double cartOwn = dot(step.pole, polePlaces, withCart);
    double ownOwn = step.poleVariance + dot(step.pole, polePlaces, withPole);
    double cartPole = step.lever * cartCart + cartOwn;
    double polePole = step.lever * (cartPole + cartOwn) + ownOwn;

    // F acts on the rows, and on the two accelerations' covariances with the states...
    accelerate(step);
    move(withCart, cartCart, cartPole, step);
    move(withPole, cartPole, polePole, step);
    // ...and then on the columns, where all but the states' own block follows by symmetry.
    for (int i = 0; i < State.SIZE; i++) {
      move(p[i], withCart[i], withPole[i], step);
    }
    double[] x = p[X];
    double[] speed = p[SPEED];
    double[] angle = p[ANGLE];
    double[] rate = p[RATE];
    speed[X] = x[SPEED];
    angle[X] = x[ANGLE];
    angle[SPEED] = speed[ANGLE];
    for (int j = RATE; j < SIZE; j++) {
      double[] row = p[j];
      row[X] = x[j];
      row[SPEED] = speed[j];
      row[ANGLE] = angle[j];
      row[RATE] = rate[j];
      row[j] += step.drift[j];
    }
    x[X] += step.positionVariance;
  }

  /** Moves the states' rows, and adds the cart's share of the pole's acceleration on the way. */
  private void accelerate(FilterStep step) {
    double h = step.h;
    double reach = step.reach;
    double lever = step.lever;
    double[] x = p[X];
    double[] speed = p[SPEED];
    double[] angle = p[ANGLE];
    double[] rate = p[RATE];
    double[] withCart = this.withCart;
    double[] withPole = this.withPole;
    for (int j = 0; j < x.length; j++) {
      double cart = withCart[j];
      double pole = Math.fma(lever, cart, withPole[j]);
      double v = speed[j];
      double w = rate[j];
      x[j] = Math.fma(reach, cart, Math.fma(h, v, x[j]));
      angle[j] = Math.fma(reach, pole, Math.fma(h, w, angle[j]));
      speed[j] = Math.fma(h, cart, v);
      rate[j] = Math.fma(h, pole, w);
      withPole[j] = pole;
    }
  }

  private static void move(double[] v, double cart, double pole, FilterStep step) {
    v[X] += step.h * v[SPEED] + step.reach * cart;
    v[SPEED] += step.h * cart;
    v[ANGLE] += step.h * v[RATE] + step.reach * pole;
    v[RATE] += step.h * pole;
  }

  private static void scale(double[] v, double factor, double[] out) {
    for (int j = 0; j < out.length; j++) {
      out[j] = factor * v[j];
    }
  }

  /** v · other, for a v that is zero but at those places. */
  private static double dot(double[] v, int[] places, double[] other) {
    double even = 0;
    double odd = 0;
    for (int i = 0; i < places.length; i += 2) {
      even = Math.fma(v[places[i]], other[places[i]], even);
      odd = Math.fma(v[places[i + 1]], other[places[i + 1]], odd);
    }
    return even + odd;
  }

  /** out = P v, for such a v. */
  private void times(double[] v, int[] places, double[] out) {
    for (int first = 0; first < places.length; first += PASS) {
      addRows(v, places, first, first == 0 ? ZEROS : out, out);
    }
  }

  private void addRows(double[] v, int[] places, int first, double[] sum, double[] out) {
    double[] row0 = p[places[first]];
    double[] row1 = p[places[first + 1]];
    double[] row2 = p[places[first + 2]];
    double[] row3 = p[places[first + 3]];
    double f0 = v[places[first]];
    double f1 = v[places[first + 1]];
    double f2 = v[places[first + 2]];
    double f3 = v[places[first + 3]];
    for (int j = 0; j < out.length; j++) {
      out[j] =
          Math.fma(
              f3,
              row3[j],
              Math.fma(f2, row2[j], Math.fma(f1, row1[j], Math.fma(f0, row0[j], sum[j]))));
    }
  }

  /** Fills in the step's P Hᵀ, and returns H P Hᵀ. */
  double project(FilterStep step) {
    times(step.reading, readingPlaces, scaled);
    System.arraycopy(scaled, 0, step.withReading, 0, SIZE);
    return dot(step.reading, readingPlaces, scaled);
  }

  /** P ← P − P Hᵀ H P / S. A {@link #project} must have come just before. */
  void correct(FilterStep step) {
    scale(scaled, 1 / Math.sqrt(step.innovationVariance), scaled);
    for (int first = 0; first < p.length; first += PASS) {
      subtractOuter(first, scaled);
    }
  }

  private void subtractOuter(int first, double[] v) {
    double[] row0 = p[first];
    double[] row1 = p[first + 1];
    double[] row2 = p[first + 2];
    double[] row3 = p[first + 3];
    double f0 = -v[first];
    double f1 = -v[first + 1];
    double f2 = -v[first + 2];
    double f3 = -v[first + 3];
    for (int j = 0; j < v.length; j++) {
      double value = v[j];
      row0[j] = Math.fma(f0, value, row0[j]);
      row1[j] = Math.fma(f1, value, row1[j]);
      row2[j] = Math.fma(f2, value, row2[j]);
      row3[j] = Math.fma(f3, value, row3[j]);
    }
  }
}
