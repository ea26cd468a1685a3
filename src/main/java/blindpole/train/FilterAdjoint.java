package blindpole.train;

import static blindpole.control.estimator.Parameters.BIAS;
import static blindpole.control.estimator.Parameters.SIZE;
import static blindpole.rig.State.ANGLE;
import static blindpole.rig.State.RATE;
import static blindpole.rig.State.SPEED;
import static blindpole.rig.State.X;
import static blindpole.train.BatchLayer.LANES;
import static blindpole.train.FilterTape.CART;
import static blindpole.train.FilterTape.CART_PLACES;
import static blindpole.train.FilterTape.DRIFT;
import static blindpole.train.FilterTape.FORCE_VARIANCE;
import static blindpole.train.FilterTape.GAIN;
import static blindpole.train.FilterTape.H;
import static blindpole.train.FilterTape.NORMALISED;
import static blindpole.train.FilterTape.PER_DEVIATION;
import static blindpole.train.FilterTape.POLE;
import static blindpole.train.FilterTape.POLE_PLACES;
import static blindpole.train.FilterTape.POLE_VARIANCE;
import static blindpole.train.FilterTape.POSITION_VARIANCE;
import static blindpole.train.FilterTape.PUSH;
import static blindpole.train.FilterTape.PUSH_UNIT;
import static blindpole.train.FilterTape.READING;
import static blindpole.train.FilterTape.READING_PLACES;
import static blindpole.train.FilterTape.READING_VARIANCE;
import static blindpole.train.FilterTape.TRUSTED;
import static blindpole.train.FilterTape.TURN;

import blindpole.control.estimator.Outputs;
import blindpole.model.Gru;
import blindpole.rig.State;
import java.util.Arrays;
import java.util.List;

/**
 * Backpropagation through every lane's Kalman filter, from the last tick to the first. It carries
 * the loss's gradient by the filter's state, λ, and by its covariance, P̄. Each tick's Jacobians
 * count as constants and its force as given, so no gradient passes through the plant or through
 * friction's sign. Its arrays are those of {@link Lanes}; single precision is enough for them.
 */
final class FilterAdjoint {
  /** F − I has this rank: the two accelerations, and the two positions' steps. */
  private static final int RANK = 4;

  private static final float[] ONE = filled(1);

  /** λ. The trainer adds each tick's own loss. */
  final float[] state = Lanes.rows(SIZE);

  /**
   * The gradient by each of the network's {@link Outputs}; for a noise, by the logarithm of the
   * factor that the tick just passed was given.
   */
  final float[] slopes = Lanes.rows(Gru.OUTPUTS);

  /** A, where P̄ = A + Aᵀ: adding a bᵀ + b aᵀ then touches only the rows in which a is not zero. */
  private final float[] half = Lanes.rows(SIZE * SIZE);

  private final float[] byCovariance = Lanes.rows(SIZE);
  private final float[] columns = Lanes.rows(State.SIZE * SIZE);
  private final float[] withU = Lanes.rows(RANK * SIZE);
  private final float[] amounts = Lanes.rows(RANK);

  /** K · λ, Kᵀ P̄ K, and the three factors that {@link #correct} makes of them. */
  private final float[] along = Lanes.rows(1);

  private final float[] squeezed = Lanes.rows(1);
  private final float[] ofState = Lanes.rows(1);
  private final float[] ofReading = Lanes.rows(1);
  private final float[] intoState = Lanes.rows(1);

  private static float[] filled(float value) {
    float[] number = Lanes.rows(1);
    Arrays.fill(number, value);
    return number;
  }

  void clear() {
    Arrays.fill(state, 0);
    Arrays.fill(slopes, 0);
    Arrays.fill(half, 0);
  }

  void clear(int lane) {
    for (float[] array : List.of(state, slopes, half)) {
      for (int at = lane; at < array.length; at += LANES) {
        array[at] = 0;
      }
    }
  }

  /** Finds the slopes by {@link Outputs#PUSH} and {@link Outputs#INNOVATION}. */
  void adjust(FilterTape tape) {
    Arrays.fill(along, 0);
    Lanes.addDot(along, 0, tape.rows, GAIN, state, 0);
    alongU(tape, state, 0);
    for (int lane = 0; lane < LANES; lane++) {
      slopes[Outputs.PUSH * LANES + lane] = tape.get(PUSH_UNIT, lane) * amounts[lane];
      slopes[Outputs.INNOVATION * LANES + lane] = along[lane] / tape.get(PER_DEVIATION, lane);
    }
  }

  /**
   * Goes back through x ← x + u (ν + added √S) / S and P ← P − u uᵀ / S, where u = P Hᵀ. An {@link
   * #adjust} must have come just before.
   *
   * @param byNormalised the rest of the loss's gradient by ν / √S
   * @param byLogVariance and by log S
   */
  void correct(FilterTape tape, float[] added, float[] byNormalised, float byLogVariance) {
    Arrays.fill(byCovariance, 0);
    for (int i = 0; i < SIZE; i++) {
      Lanes.addDot(byCovariance, i, half, i * SIZE, tape.rows, GAIN);
      Lanes.addScaled(byCovariance, 0, tape.rows, GAIN + i, half, i * SIZE);
    }
    Arrays.fill(squeezed, 0);
    Lanes.addDot(squeezed, 0, tape.rows, GAIN, byCovariance, 0);
    for (int lane = 0; lane < LANES; lane++) {
      float z = tape.get(NORMALISED, lane);
      float per = tape.get(PER_DEVIATION, lane);
      float trusted = tape.get(TRUSTED, lane);
      float byGain = along[lane] * per * (z + added[lane] / 2);
      float direct = per * per * (byLogVariance - byNormalised[lane] * z / 2);
      float byVariance = trusted * (squeezed[lane] - byGain + direct);
      slopes[Outputs.READING_NOISE * LANES + lane] = byVariance * tape.get(READING_VARIANCE, lane);
      ofState[lane] = per * (z + added[lane]) / 2;
      ofReading[lane] = byVariance / 2;
      intoState[lane] = -along[lane] - trusted * byNormalised[lane] * per;
    }
    // Half of the gradient by u, which P̄ gains on both sides of H.
    for (int i = 0; i < byCovariance.length; i++) {
      byCovariance[i] = -byCovariance[i];
    }
    Lanes.addScaled(byCovariance, 0, ofState, 0, state, 0);
    Lanes.addScaled(byCovariance, 0, ofReading, 0, tape.rows, READING);
    addOuter(tape, READING, READING_PLACES, byCovariance, 0);
    Lanes.addScaled(state, 0, intoState, 0, tape.rows, READING);
  }

  /**
   * Goes back through x ← f(x) and P ← F P Fᵀ + Q: λ ← Fᵀ λ and P̄ ← Fᵀ P̄ F. With F = I + U Vᵀ,
   * that is P̄ + V Wᵀ + W Vᵀ, where W = P̄ U + V Uᵀ P̄ U / 2, U = (push, turn, h e_x, h e_angle)
   * and V = (cart, pole, e_speed, e_rate).
   */
  void predict(FilterTape tape) {
    byNoise(tape);
    Arrays.fill(withU, 0);
    for (int i = 0; i < State.SIZE; i++) {
      Lanes.column(columns, i * SIZE, half, i);
      Lanes.addScaled(withU, 0, tape.rows, PUSH + i, columns, i * SIZE);
    }
    Lanes.addScaled(withU, SIZE, tape.rows, TURN + ANGLE, columns, ANGLE * SIZE);
    Lanes.addScaled(withU, SIZE, tape.rows, TURN + RATE, columns, RATE * SIZE);
    Lanes.addScaled(withU, 2 * SIZE, tape.rows, H, columns, X * SIZE);
    Lanes.addScaled(withU, 3 * SIZE, tape.rows, H, columns, ANGLE * SIZE);
    for (int k = 0; k < RANK; k++) {
      alongU(tape, withU, k * SIZE);
      if (k == 0) {
        Lanes.addProduct(slopes, Outputs.FORCE_NOISE, amounts, k, tape.rows, FORCE_VARIANCE);
      } else if (k == 1) {
        Lanes.addProduct(slopes, Outputs.POLE_NOISE, amounts, k, tape.rows, POLE_VARIANCE);
      }
      for (int i = 0; i < amounts.length; i++) {
        amounts[i] /= 2;
      }
      addAlongV(tape, withU, k * SIZE);
    }
    addOuter(tape, CART, CART_PLACES, withU, 0);
    addOuter(tape, POLE, POLE_PLACES, withU, SIZE);
    Lanes.addScaled(half, SPEED * SIZE, ONE, 0, withU, 2 * SIZE);
    Lanes.addScaled(half, RATE * SIZE, ONE, 0, withU, 3 * SIZE);
    alongU(tape, state, 0);
    addAlongV(tape, state, 0);
  }

  /** The slopes by the noises that Q has on its diagonal. Those by the other two start at 0. */
  private void byNoise(FilterTape tape) {
    Arrays.fill(slopes, Outputs.FORCE_NOISE * LANES, Outputs.READING_NOISE * LANES, 0);
    Arrays.fill(slopes, Outputs.POSITION_NOISE * LANES, slopes.length, 0);
    Lanes.addProduct(
        slopes, Outputs.POSITION_NOISE, half, X * SIZE + X, tape.rows, POSITION_VARIANCE);
    for (int i = BIAS; i < SIZE; i++) {
      int output = i == BIAS ? Outputs.BIAS_DRIFT : Outputs.PARAMETER_DRIFT;
      Lanes.addProduct(slopes, output, half, i * SIZE + i, tape.rows, DRIFT + i);
    }
    for (int i = Outputs.POSITION_NOISE * LANES; i < slopes.length; i++) {
      slopes[i] *= 2;
    }
  }

  /** P̄ ← P̄ + a vᵀ + v aᵀ, for an a on the tape that is zero but at those places. */
  private void addOuter(FilterTape tape, int a, int[] places, float[] v, int row) {
    for (int i : places) {
      Lanes.addScaled(half, i * SIZE, tape.rows, a + i, v, row);
    }
  }

  /** amounts = Uᵀ v. */
  private void alongU(FilterTape tape, float[] v, int row) {
    Arrays.fill(amounts, 0);
    for (int i = 0; i < State.SIZE; i++) {
      Lanes.addProduct(amounts, 0, tape.rows, PUSH + i, v, row + i);
      Lanes.addProduct(amounts, 1, tape.rows, TURN + i, v, row + i);
    }
    Lanes.addProduct(amounts, 2, tape.rows, H, v, row + X);
    Lanes.addProduct(amounts, 3, tape.rows, H, v, row + ANGLE);
  }

  /** v ← v + V amounts. */
  private void addAlongV(FilterTape tape, float[] v, int row) {
    Lanes.addScaled(v, row, amounts, 0, tape.rows, CART);
    Lanes.addScaled(v, row, amounts, 1, tape.rows, POLE);
    Lanes.addProduct(v, row + SPEED, ONE, 0, amounts, 2);
    Lanes.addProduct(v, row + RATE, ONE, 0, amounts, 3);
  }
}
