package blindpole.train;

import static blindpole.train.BatchLayer.LANES;

import blindpole.control.estimator.Parameters;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Linear algebra for every lane at once. A number is [lane], a vector is [entry][lane], and each
 * begins at a row of its array. No sum crosses lanes, so the processor's vector width changes
 * nothing.
 */
final class Lanes {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int ENTRIES = Parameters.SIZE;

  private Lanes() {}

  static float[] rows(int count) {
    return new float[count * LANES];
  }

  /** out += factor · v, for a vector of the filter's length. */
  static void addScaled(
      float[] out, int outRow, float[] factor, int factorRow, float[] v, int vRow) {
    for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
      FloatVector by = load(factor, factorRow, lane);
      for (int i = 0; i < ENTRIES; i++) {
        by.fma(load(v, vRow + i, lane), load(out, outRow + i, lane))
            .intoArray(out, (outRow + i) * LANES + lane);
      }
    }
  }

  /** out += a · b, for two such vectors. */
  static void addDot(float[] out, int outRow, float[] a, int aRow, float[] b, int bRow) {
    for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
      FloatVector sum = load(out, outRow, lane);
      for (int i = 0; i < ENTRIES; i++) {
        sum = load(a, aRow + i, lane).fma(load(b, bRow + i, lane), sum);
      }
      sum.intoArray(out, outRow * LANES + lane);
    }
  }

  /** out += factor · value, for numbers. */
  static void addProduct(
      float[] out, int outRow, float[] factor, int factorRow, float[] value, int valueRow) {
    for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
      load(factor, factorRow, lane)
          .fma(load(value, valueRow, lane), load(out, outRow, lane))
          .intoArray(out, outRow * LANES + lane);
    }
  }

  /** out = one column of A + Aᵀ, for a square matrix A of the filter's size. */
  static void column(float[] out, int outRow, float[] matrix, int column) {
    for (int lane = 0; lane < LANES; lane += SPECIES.length()) {
      for (int i = 0; i < ENTRIES; i++) {
        load(matrix, column * ENTRIES + i, lane)
            .add(load(matrix, i * ENTRIES + column, lane))
            .intoArray(out, (outRow + i) * LANES + lane);
      }
    }
  }

  private static FloatVector load(float[] array, int row, int lane) {
    return FloatVector.fromArray(SPECIES, array, row * LANES + lane);
  }
}
