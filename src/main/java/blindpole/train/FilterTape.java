package blindpole.train;

import static blindpole.control.estimator.Parameters.SIZE;
import static blindpole.train.BatchLayer.LANES;

import blindpole.control.estimator.FilterStep;
import blindpole.rig.State;
import java.util.List;

/** One tick's {@link FilterStep} in every lane, as the rows of {@link Lanes}. */
final class FilterTape {
  // Vectors of the filter's length. The gain is K = P Hᵀ / S.
  static final int CART = 0;
  static final int POLE = CART + SIZE;
  static final int READING = POLE + SIZE;
  static final int GAIN = READING + SIZE;
  static final int DRIFT = GAIN + SIZE;

  /** What a unit acceleration of the cart, and of the pole, does to the four states. */
  static final int PUSH = DRIFT + SIZE;

  static final int TURN = PUSH + State.SIZE;

  // Numbers.
  static final int H = TURN + State.SIZE;
  static final int FORCE_VARIANCE = H + 1;
  static final int POLE_VARIANCE = FORCE_VARIANCE + 1;
  static final int POSITION_VARIANCE = POLE_VARIANCE + 1;
  static final int READING_VARIANCE = POSITION_VARIANCE + 1;
  static final int PUSH_UNIT = READING_VARIANCE + 1;

  /** ν / √S, 1 / √S, and 1 for a reading that was trusted or else 0. */
  static final int NORMALISED = PUSH_UNIT + 1;

  static final int PER_DEVIATION = NORMALISED + 1;
  static final int TRUSTED = PER_DEVIATION + 1;

  static final int[] CART_PLACES = unboxed(FilterStep.CART_PLACES);
  static final int[] POLE_PLACES = unboxed(FilterStep.POLE_PLACES);
  static final int[] READING_PLACES = unboxed(FilterStep.READING_PLACES);

  final float[] rows = Lanes.rows(TRUSTED + 1);

  private static int[] unboxed(List<Integer> places) {
    return places.stream().mapToInt(i -> i).toArray();
  }

  void record(int lane, FilterStep step) {
    set(CART, lane, step.cart, CART_PLACES);
    set(POLE, lane, step.pole, POLE_PLACES);
    set(READING, lane, step.reading, READING_PLACES);
    double perVariance = 1 / step.innovationVariance;
    for (int i = 0; i < SIZE; i++) {
      set(GAIN + i, lane, step.withReading[i] * perVariance);
      set(DRIFT + i, lane, step.drift[i]);
    }
    set(PUSH + State.X, lane, step.reach);
    set(PUSH + State.SPEED, lane, step.h);
    set(PUSH + State.ANGLE, lane, step.lever * step.reach);
    set(PUSH + State.RATE, lane, step.lever * step.h);
    set(TURN + State.ANGLE, lane, step.reach);
    set(TURN + State.RATE, lane, step.h);
    set(H, lane, step.h);
    set(FORCE_VARIANCE, lane, step.forceVariance);
    set(POLE_VARIANCE, lane, step.poleVariance);
    set(POSITION_VARIANCE, lane, step.positionVariance);
    set(READING_VARIANCE, lane, step.readingVariance);
    set(PUSH_UNIT, lane, step.pushUnit);
    double perDeviation = Math.sqrt(perVariance);
    set(NORMALISED, lane, step.innovation * perDeviation);
    set(PER_DEVIATION, lane, perDeviation);
    set(TRUSTED, lane, step.trusted ? 1 : 0);
  }

  /** Makes one lane's tick pass nothing back, whatever its filter held. */
  void blank(int lane) {
    for (int at = lane; at < rows.length; at += LANES) {
      rows[at] = 0;
    }
    set(PER_DEVIATION, lane, 1);
  }

  float get(int row, int lane) {
    return rows[row * LANES + lane];
  }

  private void set(int row, int lane, double value) {
    rows[row * LANES + lane] = (float) value;
  }

  private void set(int row, int lane, double[] vector, int[] places) {
    for (int i : places) {
      set(row + i, lane, vector[i]);
    }
  }
}
