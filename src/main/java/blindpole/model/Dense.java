package blindpole.model;

/** A layer's product for one lane, in plain loops that the JIT vectorises across the outputs. */
public final class Dense implements Product {
  /**
   * The JIT runs a vector loop's first turn alone. With one spare element, the rest of an array of
   * whole vectors needs no scalar turns, provided that it is not asked to align them (the
   * launcher's -XX:SuperWordAutomaticAlignment=0). That changes the speed, never the result.
   */
  static final int SPARE = 1;

  /** The floats in a whole vector. */
  static final int VECTOR = 8;

  /** Up to this many outputs, entering a vector loop costs more than it saves. */
  private static final int NARROW = 8;

  /** Rows taken in one pass over the outputs, to share that cost. */
  private static final int PASS = 8;

  /** Narrow sums taken side by side, since each waits for its last term. */
  private static final int ABREAST = 4;

  private final int outputs;
  private final int rowsInPasses;
  private final float[][] rows;

  /** Copies the [inputs][outputs] matrix that starts at {@code offset} in {@code weights}. */
  public Dense(float[] weights, int offset, int inputs, int outputs) {
    this.outputs = outputs;
    rowsInPasses = outputs > NARROW ? inputs / PASS * PASS : 0;
    rows = new float[inputs][outputs + SPARE];
    for (int i = 0; i < inputs; i++) {
      System.arraycopy(weights, offset + i * outputs, rows[i], 0, outputs);
    }
  }

  /** Copies two layers that have the same inputs, side by side. */
  static Dense joined(float[] weights, Gru.Layer left, Gru.Layer right) {
    int width = Math.ceilDiv(left.outputs() + right.outputs(), VECTOR) * VECTOR;
    float[] both = new float[left.inputs() * width];
    for (int i = 0; i < left.inputs(); i++) {
      System.arraycopy(weights, left.row(i), both, i * width, left.outputs());
      System.arraycopy(weights, right.row(i), both, i * width + left.outputs(), right.outputs());
    }
    return new Dense(both, 0, left.inputs(), width);
  }

  @Override
  public void addTo(float[] in, float[] out) {
    for (int first = 0; first < rowsInPasses; first += PASS) {
      addRows(in, first, out);
    }
    if (rowsInPasses < rows.length) {
      int j = 0;
      for (; j + ABREAST <= outputs; j += ABREAST) {
        addColumns(in, j, out);
      }
      for (; j < outputs; j++) {
        for (int i = rowsInPasses; i < rows.length; i++) {
          out[j] = Math.fma(in[i], rows[i][j], out[j]);
        }
      }
    }
  }

  private void addColumns(float[] in, int first, float[] out) {
    float sum0 = out[first];
    float sum1 = out[first + 1];
    float sum2 = out[first + 2];
    float sum3 = out[first + 3];
    for (int i = rowsInPasses; i < rows.length; i++) {
      float[] row = rows[i];
      sum0 = Math.fma(in[i], row[first], sum0);
      sum1 = Math.fma(in[i], row[first + 1], sum1);
      sum2 = Math.fma(in[i], row[first + 2], sum2);
      sum3 = Math.fma(in[i], row[first + 3], sum3);
    }
    out[first] = sum0;
    out[first + 1] = sum1;
    out[first + 2] = sum2;
    out[first + 3] = sum3;
  }

  private void addRows(float[] in, int first, float[] out) {
    float in0 = in[first];
    float in1 = in[first + 1];
    float in2 = in[first + 2];
    float in3 = in[first + 3];
    float in4 = in[first + 4];
    float in5 = in[first + 5];
    float in6 = in[first + 6];
    float in7 = in[first + 7];
    float[] row0 = rows[first];
    float[] row1 = rows[first + 1];
    float[] row2 = rows[first + 2];
    float[] row3 = rows[first + 3];
    float[] row4 = rows[first + 4];
    float[] row5 = rows[first + 5];
    float[] row6 = rows[first + 6];
    float[] row7 = rows[first + 7];
    for (int j = 0, end = Math.min(out.length, row0.length); j < end; j++) {
      float sum = Math.fma(in1, row1[j], Math.fma(in0, row0[j], out[j]));
      sum = Math.fma(in3, row3[j], Math.fma(in2, row2[j], sum));
      sum = Math.fma(in5, row5[j], Math.fma(in4, row4[j], sum));
      out[j] = Math.fma(in7, row7[j], Math.fma(in6, row6[j], sum));
    }
  }
}
