package blindpole.train;

import static blindpole.train.BatchLayer.LANES;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import blindpole.model.Gru;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BackpropTest {
  private static final Gru.Shape SHAPE = new Gru.Shape(48);
  private static final int STEPS = 5;
  private static final int RESTART_STEP = 2;
  private static final int RESTART_LANE = 3;

  private final SplittableRandom random = new SplittableRandom(1);
  private final float[] weights = noise(SHAPE.weights(), 0.2);
  private final Gru.Step[] steps = new Gru.Step[STEPS];
  private final float[][] slopes = new float[STEPS][];

  BackpropTest() {
    for (int t = 0; t < STEPS; t++) {
      steps[t] = new Gru.Step(SHAPE, LANES);
      float[] features = noise(LANES * Gru.FEATURES, 1);
      System.arraycopy(features, 0, steps[t].features, 0, features.length);
      slopes[t] = noise(LANES * Gru.OUTPUTS, 1);
    }
  }

  private float[] noise(int size, double deviation) {
    float[] values = new float[size];
    for (int i = 0; i < size; i++) {
      values[i] = (float) (deviation * random.nextGaussian());
    }
    return values;
  }

  /** A loss that is linear in the outputs, with one lane starting a new episode on the way. */
  private double loss() {
    Gru gru = BatchLayer.network(weights);
    double sum = 0;
    for (int t = 0; t < STEPS; t++) {

      if (t == RESTART_STEP) {
        gru.forget(RESTART_LANE);
      }
      gru.forward(steps[t]);
      for (int i = 0; i < slopes[t].length; i++) {
        sum += (double) slopes[t][i] * steps[t].output[i];
      }
    }
    return sum;
  }

  @Test
  void gradientsAgreeWithFiniteDifferences() {
    loss();
    Backprop backprop = new Backprop(weights);
    backprop.begin();
    for (int t = STEPS - 1; t >= 0; t--) {
      backprop.back(steps[t], slopes[t]);
      if (t == RESTART_STEP) {
        backprop.cut(RESTART_LANE);
      }
    }
    int feature = Backprop.SLOPED_FEATURES - 1;
    steps[0].features[feature] += 0.01f;
    double raised = loss();
    steps[0].features[feature] -= 0.01f;
    assertEquals((raised - loss()) / 0.01, backprop.featureSlopes[feature], 0.02);
    for (Gru.Layer layer : SHAPE.layers()) {
      for (int probe = 0; probe < 15; probe++) {
        int i = layer.offset() + random.nextInt(layer.inputs() * layer.outputs());
        float kept = weights[i];
        weights[i] = kept + 0.01f;
        double above = loss();
        weights[i] = kept - 0.01f;
        double below = loss();
        weights[i] = kept;
        assertEquals((above - below) / 0.02, backprop.gradient[i], 0.01, layer + " " + i);
      }
    }
  }

  @Test
  void theTickAndTheTrainerAgreeBitForBit() {
    loss();
    Gru single = new Gru(weights);
    Gru.Step step = new Gru.Step(SHAPE, 1);
    int lane = LANES - 2;
    for (Gru.Step batch : steps) {
      System.arraycopy(batch.features, lane * Gru.FEATURES, step.features, 0, Gru.FEATURES);
      single.forward(step);

      assertArrayEquals(
          Arrays.copyOfRange(batch.output, lane * Gru.OUTPUTS, (lane + 1) * Gru.OUTPUTS),
          step.output);
    }
  }
}
