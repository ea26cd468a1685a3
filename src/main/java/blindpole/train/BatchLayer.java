package blindpole.train;

import blindpole.model.Gru;

/** One of the network's layers over a batch of lanes, forwards and backwards. */
final class BatchLayer {
  static final int LANES = 16;

  private final Gru.Layer layer;
  private final float[] weights;
  private final float[] transposed;
  private final float[] byInput;
  private final int width;
  private final int sloped;
  private final Simd.Shape forward;
  private final Simd.Shape toWeights;
  private final Simd.Shape toInputs;

  /**
   * Reads the layer from {@code weights} as they are at each call.
   *
   * @param sloped how many of its inputs, from the first, {@link #addInputSlopes} is to serve
   */
  BatchLayer(Gru.Shape shape, Gru.Layer layer, float[] weights, int sloped) {
    this.sloped = sloped;
    this.layer = layer;
    this.weights = weights;
    int in = layer.inputs();
    int out = layer.outputs();
    width = out == 3 * shape.hidden() ? shape.hidden() : out;
    transposed = new float[sloped * out];
    byInput = new float[in * LANES];
    forward = new Simd.Shape(LANES, width, in, in, out, width);
    toWeights = new Simd.Shape(in, width, LANES, LANES, width, out);
    toInputs = new Simd.Shape(LANES, sloped, width, width, sloped, sloped);
  }

  /** The network over {@link #LANES} lanes. */
  static Gru network(float[] weights) {
    Gru.Shape shape = Gru.Shape.ofWeights(weights.length);
    return new Gru(
        shape,
        LANES,
        (gates, outputs) -> {
          BatchLayer wide = new BatchLayer(shape, gates, weights, 0);
          BatchLayer narrow = new BatchLayer(shape, outputs, weights, 0);
          return (in, out) -> {
            wide.addTo(in, out, 0);
            narrow.addTo(in, out, LANES * gates.outputs());
          };
        });
  }

  private void addTo(float[] in, float[] out, int at) {
    for (int first = 0; first < layer.outputs(); first += width) {
      Simd.addProduct(forward, in, weights, layer.offset() + first, out, at + first * LANES);
    }
  }

  /** Adds inᵀ × slopes to this layer's part of {@code gradient}. */
  void addWeightSlopes(float[] in, float[][] slopes, float[] gradient) {
    Simd.transpose(in, 0, LANES, layer.inputs(), byInput);
    for (int block = 0; block < slopes.length; block++) {
      Simd.addProduct(
          toWeights, byInput, slopes[block], 0, gradient, layer.offset() + block * width);
    }
  }

  /** Prepares {@link #addInputSlopes} after the weights have changed. */
  void transpose() {
    Simd.transpose(weights, layer.offset(), sloped, layer.outputs(), transposed);
  }

  /** Adds slopes × weightsᵀ to {@code inputSlopes}. */
  void addInputSlopes(float[][] slopes, float[] inputSlopes) {
    for (int block = 0; block < slopes.length; block++) {
      Simd.addProduct(toInputs, slopes[block], transposed, block * width * sloped, inputSlopes, 0);
    }
  }
}
