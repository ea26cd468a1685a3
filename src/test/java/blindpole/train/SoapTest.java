package blindpole.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.model.Gru;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SoapTest {
  private static final Gru.Layer LAYER = new Gru.Layer(8, 4, 3);
  private static final int STEPS = 150;

  /** What is left of a least-squares loss whose inputs are nearly all the same. */
  private static double left(boolean soap) {
    SplittableRandom random = new SplittableRandom(1);
    float[] weights = new float[LAYER.row(LAYER.inputs())];
    for (int i = LAYER.offset(); i < weights.length; i++) {
      weights[i] = (float) random.nextGaussian();
    }
    Soap preconditioned = new Soap(LAYER);
    Adam plain = new Adam(weights.length, 1e9);
    for (int step = 0; step < STEPS; step++) {
      float[] gradient = new float[weights.length];
      for (int sample = 0; sample < 16; sample++) {
        double common = random.nextGaussian();
        double[] in = random.doubles(LAYER.inputs()).map(u -> common + 0.03 * (u - 0.5)).toArray();
        for (int j = 0; j < LAYER.outputs(); j++) {
          double out = 0;
          for (int i = 0; i < in.length; i++) {
            out += in[i] * weights[LAYER.row(i) + j];
          }
          for (int i = 0; i < in.length; i++) {
            gradient[LAYER.row(i) + j] += (float) (in[i] * out);
          }
        }
      }
      double rate = Adam.cosineRate(0.2, (double) step / STEPS);
      if (soap) {
        preconditioned.step(weights, gradient, 1, rate);
      } else {
        plain.step(weights, gradient, rate);
      }
    }
    assertEquals(0, weights[LAYER.offset() - 1]);
    return Adam.norm(weights);
  }

  @Test
  void itLearnsTheWeakCombinationsOfInputsThatAdamLeaves() {
    assertTrue(left(true) < left(false) / 10, left(true) + " and " + left(false));
  }
}
