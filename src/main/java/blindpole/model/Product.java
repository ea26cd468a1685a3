package blindpole.model;

/**
 * Multiplication by a layer of the {@link Gru}'s gates and the layer of its outputs that has the
 * same inputs, for any number of lanes side by side. Every implementation adds the inputs in order
 * with fused multiply-add, so all of them give the same bits.
 */
@FunctionalInterface
public interface Product {
  /**
   * Adds {@code in × weights} to {@code out}. The input is [lane][input]. The output is the three
   * gates' blocks and then the outputs', each [lane][column].
   */
  void addTo(float[] in, float[] out);
}
