package blindpole.train;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The trainer's one matrix product, C += A B, vectorised across the columns of C. No sum crosses
 * lanes, so the result does not depend on the processor's vector width.
 */
final class Simd {
  private static final VectorSpecies<Float> WIDE = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Float> NARROW = FloatVector.SPECIES_128;
  private static final int ROWS = 4;

  /**
   * The shape of a product: C is rows × columns and A is rows × depth. Rows must be a multiple of
   * 4, and columns too. The rows of A, B and C are aRow, bRow and cRow apart.
   */
  record Shape(int rows, int columns, int depth, int aRow, int bRow, int cRow) {}

  private Simd() {}

  /** Writes the transpose of the matrix that starts at {@code at}. */
  static void transpose(float[] matrix, int at, int rows, int columns, float[] into) {
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        into[j * rows + i] = matrix[at + i * columns + j];
      }
    }
  }

  static void addProduct(Shape shape, float[] a, float[] b, int bAt, float[] c, int cAt) {
    for (int row = 0; row < shape.rows; row += ROWS) {
      int at = cAt + row * shape.cRow;
      int column = 0;
      for (; column + 2 * WIDE.length() <= shape.columns; column += 2 * WIDE.length()) {
        wideTile(shape, a, row * shape.aRow, b, bAt + column, c, at + column);
      }
      for (; column < shape.columns; column += NARROW.length()) {
        narrowTile(shape, a, row * shape.aRow, b, bAt + column, c, at + column);
      }
    }
  }

  /** Four rows by two vectors: eight sums in registers keep both FMA units busy. */
  private static void wideTile(
      Shape shape, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
    int aRow = shape.aRow;
    int cRow = shape.cRow;
    int next = WIDE.length();
    FloatVector left0 = FloatVector.fromArray(WIDE, c, cAt);
    FloatVector left1 = FloatVector.fromArray(WIDE, c, cAt + cRow);
    FloatVector left2 = FloatVector.fromArray(WIDE, c, cAt + 2 * cRow);
    FloatVector left3 = FloatVector.fromArray(WIDE, c, cAt + 3 * cRow);
    FloatVector right0 = FloatVector.fromArray(WIDE, c, cAt + next);
    FloatVector right1 = FloatVector.fromArray(WIDE, c, cAt + next + cRow);
    FloatVector right2 = FloatVector.fromArray(WIDE, c, cAt + next + 2 * cRow);
    FloatVector right3 = FloatVector.fromArray(WIDE, c, cAt + next + 3 * cRow);
    for (int i = aAt, end = aAt + shape.depth, j = bAt, bRow = shape.bRow;
        i < end;
        i++, j += bRow) {
      FloatVector left = FloatVector.fromArray(WIDE, b, j);
      FloatVector right = FloatVector.fromArray(WIDE, b, j + next);
      FloatVector factor = FloatVector.broadcast(WIDE, a[i]);
      left0 = factor.fma(left, left0);
      right0 = factor.fma(right, right0);
      factor = FloatVector.broadcast(WIDE, a[i + aRow]);
      left1 = factor.fma(left, left1);
      right1 = factor.fma(right, right1);
      factor = FloatVector.broadcast(WIDE, a[i + 2 * aRow]);
      left2 = factor.fma(left, left2);
      right2 = factor.fma(right, right2);
      factor = FloatVector.broadcast(WIDE, a[i + 3 * aRow]);
      left3 = factor.fma(left, left3);
      right3 = factor.fma(right, right3);
    }
    left0.intoArray(c, cAt);
    left1.intoArray(c, cAt + cRow);
    left2.intoArray(c, cAt + 2 * cRow);
    left3.intoArray(c, cAt + 3 * cRow);
    right0.intoArray(c, cAt + next);
    right1.intoArray(c, cAt + next + cRow);
    right2.intoArray(c, cAt + next + 2 * cRow);
    right3.intoArray(c, cAt + next + 3 * cRow);
  }

  private static void narrowTile(
      Shape shape, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
    int aRow = shape.aRow;
    int cRow = shape.cRow;
    FloatVector sum0 = FloatVector.fromArray(NARROW, c, cAt);
    FloatVector sum1 = FloatVector.fromArray(NARROW, c, cAt + cRow);
    FloatVector sum2 = FloatVector.fromArray(NARROW, c, cAt + 2 * cRow);
    FloatVector sum3 = FloatVector.fromArray(NARROW, c, cAt + 3 * cRow);
    for (int i = aAt, end = aAt + shape.depth, j = bAt, bRow = shape.bRow;
        i < end;
        i++, j += bRow) {
      FloatVector row = FloatVector.fromArray(NARROW, b, j);
      sum0 = FloatVector.broadcast(NARROW, a[i]).fma(row, sum0);
      sum1 = FloatVector.broadcast(NARROW, a[i + aRow]).fma(row, sum1);
      sum2 = FloatVector.broadcast(NARROW, a[i + 2 * aRow]).fma(row, sum2);
      sum3 = FloatVector.broadcast(NARROW, a[i + 3 * aRow]).fma(row, sum3);
    }
    sum0.intoArray(c, cAt);
    sum1.intoArray(c, cAt + cRow);
    sum2.intoArray(c, cAt + 2 * cRow);
    sum3.intoArray(c, cAt + 3 * cRow);
  }
}
