package blindpole.train;

import static blindpole.train.BatchLayer.LANES;

import blindpole.model.Gru;
import java.util.Arrays;

/** Backpropagation through time for {@link Gru}, one step at a time from the last to the first. */
final class Backprop {
  /** The loss's slope is found by this many of the features, from the first. */
  static final int SLOPED_FEATURES = 4;

  final float[] gradient;

  /** Those slopes at the step just passed, [lane][feature]. */
  final float[] featureSlopes = new float[LANES * SLOPED_FEATURES];

  private final BatchLayer input;
  private final BatchLayer recurrent;
  private final BatchLayer skip;
  private final BatchLayer readout;

  /** The loss's slope by each activation; for a gate, by its value before squashing. */
  private final Gru.Step slope;

  /** Its blocks that W, U, and S or R add to. */
  private final float[][] inputBlocks;

  private final float[][] recurrentBlocks;
  private final float[][] outputBlocks;
  private final int width;

  Backprop(float[] weights) {
    Gru.Shape shape = Gru.Shape.ofWeights(weights.length);
    gradient = new float[weights.length];
    slope = new Gru.Step(shape, LANES);
    inputBlocks = new float[][] {slope.keep, slope.reset, slope.candidate};
    recurrentBlocks = new float[][] {slope.keep, slope.reset, slope.echo};
    outputBlocks = new float[][] {slope.output};
    width = shape.hidden();
    input = new BatchLayer(shape, shape.input(), weights, SLOPED_FEATURES);
    recurrent = new BatchLayer(shape, shape.recurrent(), weights, shape.hidden());
    skip = new BatchLayer(shape, shape.skip(), weights, SLOPED_FEATURES);
    readout = new BatchLayer(shape, shape.readout(), weights, shape.hidden());
  }

  void begin() {
    Arrays.fill(gradient, 0);
    Arrays.fill(slope.previous, 0);
    input.transpose();
    skip.transpose();
    recurrent.transpose();
    readout.transpose();
  }

  /** Goes back through one step, given the loss's slope by its outputs. */
  void back(Gru.Step step, float[] outputSlopes) {
    System.arraycopy(outputSlopes, 0, slope.output, 0, outputSlopes.length);
    System.arraycopy(slope.previous, 0, slope.hidden, 0, slope.hidden.length);
    skip.addWeightSlopes(step.features, outputBlocks, gradient);
    readout.addWeightSlopes(step.hidden, outputBlocks, gradient);
    readout.addInputSlopes(outputBlocks, slope.hidden);

    multiply(slope.previous, slope.hidden, step.keep);
    throughCandidate(slope.candidate, slope.hidden, slope.previous, step.candidate);
    throughKeep(slope.keep, slope.previous, step.previous, step.hidden);
    multiply(slope.echo, slope.candidate, step.reset);
    throughReset(slope.reset, slope.echo, step.echo, step.reset);

    input.addWeightSlopes(step.features, inputBlocks, gradient);
    recurrent.addWeightSlopes(step.previous, recurrentBlocks, gradient);
    recurrent.addInputSlopes(recurrentBlocks, slope.previous);
    Arrays.fill(featureSlopes, 0);
    skip.addInputSlopes(outputBlocks, featureSlopes);
    input.addInputSlopes(inputBlocks, featureSlopes);
  }

  /** Stops a lane's slope here: the step just passed began a new episode. */
  void cut(int lane) {
    Arrays.fill(slope.previous, lane * width, (lane + 1) * width, 0);
  }

  private static void multiply(float[] out, float[] a, float[] b) {
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] * b[i];
    }
  }

  private static void throughCandidate(float[] out, float[] whole, float[] kept, float[] value) {
    for (int i = 0; i < out.length; i++) {
      out[i] = (whole[i] - kept[i]) * (1 - value[i] * value[i]);
    }
  }

  /** Uses previous − hidden = (1 − keep) (previous − candidate). */
  private static void throughKeep(float[] out, float[] kept, float[] previous, float[] hidden) {
    for (int i = 0; i < out.length; i++) {
      out[i] = kept[i] * (previous[i] - hidden[i]);
    }
  }

  private static void throughReset(float[] out, float[] echoSlope, float[] echo, float[] reset) {
    for (int i = 0; i < out.length; i++) {
      out[i] = echoSlope[i] * echo[i] * (1 - reset[i]);
    }
  }
}
