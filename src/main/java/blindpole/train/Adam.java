package blindpole.train;

/** Adam (Kingma and Ba, 2015) on one flat array of weights, with the gradient's norm clipped. */
public final class Adam {
  private static final float MEAN_DECAY = 0.9f;
  private static final float SQUARE_DECAY = 0.99f;

  private final float[] mean;
  private final float[] square;
  private final double largestNorm;
  private int steps;

  public Adam(int size, double largestNorm) {
    mean = new float[size];
    square = new float[size];
    this.largestNorm = largestNorm;
  }

  /** A rate that falls from {@code peak} to 3% of it along a half cosine as progress goes to 1. */
  public static double cosineRate(double peak, double progress) {
    return peak * (0.03 + 0.97 * (1 + StrictMath.cos(Math.PI * progress)) / 2);
  }

  static double norm(float[] gradient) {
    double sum = 0;
    for (float value : gradient) {
      sum += value * value;
    }
    return Math.sqrt(sum);
  }

  /** Moves the weights against the gradient. A gradient that is not finite is skipped. */
  public void step(float[] weights, float[] gradient, double rate) {
    double norm = norm(gradient);
    if (!Double.isFinite(norm)) {
      return;
    }
    steps++;
    float clip = (float) Math.min(1, largestNorm / norm);
    float stride =
        (float)
            (rate
                * Math.sqrt(1 - StrictMath.pow(SQUARE_DECAY, steps))
                / (1 - StrictMath.pow(MEAN_DECAY, steps)));
    for (int i = 0; i < weights.length; i++) {
      float value = clip * gradient[i];
      mean[i] = MEAN_DECAY * mean[i] + (1 - MEAN_DECAY) * value;
      square[i] = SQUARE_DECAY * square[i] + (1 - SQUARE_DECAY) * value * value;
      weights[i] -= stride * mean[i] / ((float) Math.sqrt(square[i]) + 1e-8f);
    }
  }
}
