package blindpole.train;

import static blindpole.control.estimator.Parameters.SIZE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import blindpole.control.estimator.FilterStep;
import blindpole.control.estimator.Outputs;
import blindpole.control.estimator.Parameters;
import blindpole.control.estimator.TextbookFilter;
import blindpole.model.Gru;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.junit.jupiter.api.Test;

class FilterAdjointTest {
  private static final int TICKS = 4;
  private static final int LANE = 11;
  private static final double BY_NORMALISED = 0.3;
  private static final double BY_LOG_VARIANCE = 0.2;

  private final FilterStep[] steps = new FilterStep[TICKS];
  private final double[] weights = new SplittableRandom(2).doubles(SIZE).toArray();

  /**
   * A linear loss on a textbook filter. Noise outputs are logarithms, and act in their own tick.
   */
  private double loss(double[][] outputs) {
    SplittableRandom random = new SplittableRandom(1);
    RealMatrix p = MatrixUtils.createRealIdentityMatrix(SIZE);
    RealVector x = MatrixUtils.createRealVector(new double[SIZE]);
    double loss = 0;
    for (int t = 0; t < TICKS; t++) {
      double[] out = outputs[t];
      FilterStep step = TextbookFilter.randomStep(random);
      steps[t] = step;
      step.forceVariance *= Math.exp(out[Outputs.FORCE_NOISE]);
      step.readingVariance *= Math.exp(out[Outputs.READING_NOISE]);
      step.positionVariance *= Math.exp(out[Outputs.POSITION_NOISE]);
      step.poleVariance *= Math.exp(out[Outputs.POLE_NOISE]);
      Arrays.setAll(
          step.drift,
          i ->
              step.drift[i]
                  * Math.exp(
                      out[i == Parameters.BIAS ? Outputs.BIAS_DRIFT : Outputs.PARAMETER_DRIFT]));
      x = TextbookFilter.transition(step).operate(x);
      p = TextbookFilter.predicted(p, step);
      RealVector reading = MatrixUtils.createRealVector(step.reading);
      RealVector u = p.operate(reading);
      System.arraycopy(u.toArray(), 0, step.withReading, 0, SIZE);
      double variance = reading.dotProduct(u) + step.readingVariance;
      step.innovationVariance = variance;
      step.innovation = 3 * random.nextGaussian() - reading.dotProduct(x);
      x =
          x.add(
                  u.mapMultiply(
                      (step.innovation + out[Outputs.INNOVATION] * Math.sqrt(variance)) / variance))
              .add(TextbookFilter.push(step).mapMultiply(step.pushUnit * out[Outputs.PUSH]));
      p = p.subtract(u.outerProduct(u.mapDivide(variance)));
      loss +=
          x.dotProduct(MatrixUtils.createRealVector(weights))
              + BY_NORMALISED * step.innovation / Math.sqrt(variance)
              + BY_LOG_VARIANCE * Math.log(variance);
    }
    return loss;
  }

  @Test
  void gradientsAgreeWithFiniteDifferences() {
    SplittableRandom random = new SplittableRandom(3);
    double[][] outputs = new double[TICKS][];
    Arrays.setAll(outputs, t -> random.doubles(Gru.OUTPUTS, -0.5, 0.5).toArray());
    double centre = loss(outputs);
    FilterAdjoint adjoint = new FilterAdjoint();
    double[][] slopes = new double[TICKS][];
    for (int t = TICKS - 1; t >= 0; t--) {
      FilterTape tape = new FilterTape();
      tape.record(LANE, steps[t]);
      for (int i = 0; i < SIZE; i++) {
        adjoint.state[i * BatchLayer.LANES + LANE] += (float) weights[i];
      }
      float[] added = Lanes.rows(1);
      float[] byNormalised = Lanes.rows(1);
      added[LANE] = (float) outputs[t][Outputs.INNOVATION];
      byNormalised[LANE] = (float) BY_NORMALISED;
      adjoint.adjust(tape);
      adjoint.correct(tape, added, byNormalised, (float) BY_LOG_VARIANCE);
      adjoint.predict(tape);
      slopes[t] = new double[Gru.OUTPUTS];
      Arrays.setAll(slopes[t], i -> adjoint.slopes[i * BatchLayer.LANES + LANE]);
    }
    for (int t = 0; t < TICKS; t++) {
      for (int i = Outputs.PUSH; i < Gru.OUTPUTS; i++) {
        outputs[t][i] += 1e-6;
        double slope = (loss(outputs) - centre) / 1e-6;
        outputs[t][i] -= 1e-6;
        assertEquals(
            slope, slopes[t][i], 1e-3 * Math.abs(slope) + 1e-5, "tick " + t + ", output " + i);
      }
    }
  }
}
