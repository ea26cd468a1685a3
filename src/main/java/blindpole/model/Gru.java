package blindpole.model;

import blindpole.rig.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The recurrent network's forward step, for one lane in the tick and many in the trainer:
 *
 * <pre>
 * keep, reset = σ(features W + previous U)
 * candidate   = tanh(features W + reset ⊙ previous U)
 * hidden      = keep ⊙ previous + (1 − keep) ⊙ candidate
 * output      = features S + hidden R
 * </pre>
 *
 * The last feature is always 1, so its weights are the biases. It remembers hidden U from one step
 * to the next, so that U and R take one wide product, as W and S do.
 */
public final class Gru {
  public static final int FEATURES = 24;
  public static final int OUTPUTS = 12;

  /** One matrix, stored [in][out] from {@code offset} in the flat array of weights. */
  public record Layer(int inputs, int outputs, int offset) {
    /** Where the weights of one input begin. */
    public int row(int input) {
      return offset + input * outputs;
    }

    int end() {
      return row(inputs);
    }
  }

  /** A network's sizes. Its matrices W, U, S and R lie one after the other. */
  public record Shape(int features, int hidden, int outputs) {
    public static final int USUAL_HIDDEN = 32;

    /** The number of hidden units is a multiple of this, for the trainer's vectors. */
    public static final int HIDDEN_STEP = 16;

    public static final int MOST_HIDDEN = 128;

    public Shape(int hidden) {
      this(FEATURES, hidden, OUTPUTS);
    }

    /** The shape that has so many weights. */
    public static Shape ofWeights(int count) {
      for (int hidden = HIDDEN_STEP; hidden <= MOST_HIDDEN; hidden += HIDDEN_STEP) {
        if (new Shape(hidden).weights() == count) {
          return new Shape(hidden);
        }
      }
      throw new BadInputException(
          "the model's network has " + count + " weights, which fits no size");
    }

    public Layer input() {
      return new Layer(features, 3 * hidden, 0);
    }

    public Layer recurrent() {
      return new Layer(hidden, 3 * hidden, input().end());
    }

    public Layer skip() {
      return new Layer(features, outputs, recurrent().end());
    }

    public Layer readout() {
      return new Layer(hidden, outputs, skip().end());
    }

    public List<Layer> layers() {
      return List.of(input(), recurrent(), skip(), readout());
    }

    public int weights() {
      return readout().end();
    }
  }

  /** One step's activations, each [lane][unit]. The caller fills the features. */
  public static final class Step {
    public final float[] features;
    public final float[] previous;
    public final float[] keep;
    public final float[] reset;
    public final float[] candidate;

    /** The candidate's share of previous U, before the reset gate. */
    public final float[] echo;

    public final float[] hidden;
    public final float[] output;

    public Step(Shape shape, int lanes) {
      int units = lanes * shape.hidden + Dense.SPARE;
      features = new float[lanes * FEATURES];
      previous = new float[units];
      keep = new float[units];
      reset = new float[units];
      candidate = new float[units];
      echo = new float[units];
      hidden = new float[units];
      output = new float[lanes * OUTPUTS];
    }
  }

  private final Product input;
  private final Product recurrent;
  private final int width;
  private final int units;

  /** The last hidden state, and its product with U and R. */
  private final float[] memory;

  private final float[] recalled;

  /** The features' product with W and S. */
  private final float[] sums;

  /** The network for so many lanes, whose products are made for a gates' and an outputs' layer. */
  public Gru(Shape shape, int lanes, BiFunction<Layer, Layer, Product> products) {
    input = products.apply(shape.input(), shape.skip());
    recurrent = products.apply(shape.recurrent(), shape.readout());
    width = shape.hidden;
    units = lanes * width;
    memory = new float[units];
    int columns = Math.ceilDiv(3 * units + lanes * OUTPUTS, Dense.VECTOR) * Dense.VECTOR;
    recalled = new float[columns + Dense.SPARE];
    sums = new float[columns + Dense.SPARE];
  }

  /** The network for a single lane. */
  public Gru(float[] weights) {
    this(
        Shape.ofWeights(weights.length),
        1,
        (gates, outputs) -> Dense.joined(weights, gates, outputs));
  }

  /** Takes one step, from the features. */
  public void forward(Step step) {
    System.arraycopy(memory, 0, step.previous, 0, units);
    System.arraycopy(recalled, 2 * units, step.echo, 0, units);
    System.arraycopy(recalled, 0, sums, 0, 2 * units);
    Arrays.fill(sums, 2 * units, sums.length, 0);
    input.addTo(step.features, sums);
    System.arraycopy(sums, 2 * units, step.candidate, 0, units);
    logistic(sums, 2 * units + Dense.SPARE);
    System.arraycopy(sums, 0, step.keep, 0, units);
    System.arraycopy(sums, units, step.reset, 0, units);
    propose(step.candidate, step.reset, step.echo);
    blend(step.hidden, step.keep, step.previous, step.candidate);
    System.arraycopy(step.hidden, 0, memory, 0, units);
    Arrays.fill(recalled, 0);
    System.arraycopy(sums, 3 * units, recalled, 3 * units, step.output.length);
    recurrent.addTo(step.hidden, recalled);
    System.arraycopy(recalled, 3 * units, step.output, 0, step.output.length);
  }

  /** Clears one lane's memory. */
  public void forget(int lane) {
    Arrays.fill(memory, lane * width, (lane + 1) * width, 0);
    for (int at = lane * width; at < 3 * units; at += units) {
      Arrays.fill(recalled, at, at + width, 0);
    }
  }

  // One short loop each: the JIT vectorises only small loop bodies.

  private static void logistic(float[] gates, int count) {
    for (int i = 0; i < count; i++) {
      gates[i] = Math.fma(0.5f, Maths.tanh(0.5f * gates[i]), 0.5f);
    }
  }

  private static void propose(float[] candidate, float[] reset, float[] echo) {
    for (int i = 0; i < candidate.length; i++) {
      candidate[i] = Maths.tanh(Math.fma(reset[i], echo[i], candidate[i]));
    }
  }

  private static void blend(float[] hidden, float[] keep, float[] previous, float[] candidate) {
    for (int i = 0; i < hidden.length; i++) {
      hidden[i] = Math.fma(keep[i], previous[i] - candidate[i], candidate[i]);
    }
  }
}
