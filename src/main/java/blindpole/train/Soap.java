package blindpole.train;

import blindpole.model.Gru;
import blindpole.model.Maths;
import java.util.Arrays;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.RealMatrix;

/**
 * One-sided SOAP for one layer: Adam, in the eigenbasis of the gradient's covariance across the
 * layer's inputs. The inputs are far from independent, and in the few hundred updates that long
 * windows leave, Adam alone learns little along any but their strongest combinations.
 */
final class Soap {
  private static final float MEAN_DECAY = 0.7f;
  private static final float SQUARE_DECAY = 0.95f;

  /** The basis is found anew at each of the first so many steps, and then once in so many. */
  private static final int REFRESH_STEPS = 10;

  /** The share of the covariance that is kept each time. */
  private static final float KEPT = 0.7f;

  private final Gru.Layer layer;
  private final Simd.Shape outer;
  private final Simd.Shape rotation;

  // Each [input][input].
  private final float[] covariance;
  private final float[] fromBasis;
  private final float[] toBasis;

  // Each [input][output]. Only the mean square is kept in the basis.
  private final float[] slope;
  private final float[] mean;
  private final float[] square;
  private final float[] rotated;
  private int steps;

  Soap(Gru.Layer layer) {
    this.layer = layer;
    int in = layer.inputs();
    int out = layer.outputs();
    outer = new Simd.Shape(in, in, out, out, in, in);
    rotation = new Simd.Shape(in, out, in, in, out, out);
    covariance = new float[in * in];
    fromBasis = new float[in * in];
    toBasis = new float[in * in];
    slope = new float[in * out];
    mean = new float[in * out];
    square = new float[in * out];
    rotated = new float[in * out];
  }

  /** Moves the layer's weights against {@code scale} times its part of the gradient. */
  void step(float[] weights, float[] gradient, float scale, double rate) {
    for (int i = 0; i < slope.length; i++) {
      slope[i] = scale * gradient[layer.offset() + i];
      mean[i] = MEAN_DECAY * mean[i] + (1 - MEAN_DECAY) * slope[i];
    }
    Simd.transpose(slope, 0, layer.inputs(), layer.outputs(), rotated);
    Simd.addProduct(outer, slope, rotated, 0, covariance, 0);
    if (++steps < REFRESH_STEPS || steps % REFRESH_STEPS == 0) {
      refresh();
    }
    rotate(slope);
    for (int i = 0; i < square.length; i++) {
      square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * rotated[i] * rotated[i];
    }
    rotate(mean);
    double unbiased =
        Math.sqrt(1 - StrictMath.pow(SQUARE_DECAY, steps))
            / (1 - StrictMath.pow(MEAN_DECAY, steps));
    for (int i = 0; i < slope.length; i++) {
      // Just after the basis has turned, the mean square may still be another direction's.
      double size = Maths.limit(unbiased * rotated[i] / (Math.sqrt(square[i]) + 1e-8), 1);
      slope[i] = (float) (-rate * size);
    }
    Simd.addProduct(rotation, fromBasis, slope, 0, weights, layer.offset());
  }

  private void rotate(float[] matrix) {
    Arrays.fill(rotated, 0);
    Simd.addProduct(rotation, toBasis, matrix, 0, rotated, 0);
  }

  private void refresh() {
    int size = layer.inputs();
    RealMatrix matrix = new Array2DRowRealMatrix(size, size);
    for (int i = 0; i < covariance.length; i++) {
      matrix.setEntry(i / size, i % size, covariance[i]);
      covariance[i] *= KEPT;
    }
    RealMatrix vectors = new EigenDecompositionSymmetric(matrix).getV();
    for (int i = 0; i < fromBasis.length; i++) {
      fromBasis[i] = (float) vectors.getEntry(i / size, i % size);
    }
    Simd.transpose(fromBasis, 0, size, size, toBasis);
  }
}
