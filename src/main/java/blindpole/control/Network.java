package blindpole.control;

import blindpole.model.Gru;
import java.util.function.Consumer;

/** The recurrent network of one {@link Pilot}, with its memory. */
final class Network implements Consumer<Pilot> {
  private final Gru gru;
  private final Gru.Step step;

  Network(float[] weights) {
    gru = new Gru(weights);
    step = new Gru.Step(Gru.Shape.ofWeights(weights.length), 1);
  }

  /** It runs in every phase, so that every tick takes the same time. */
  @Override
  public void accept(Pilot pilot) {
    pilot.features().write(step.features, 0);
    gru.forward(step);
    if (!pilot.adjust(step.output, 0)) {
      gru.forget(0);
    }
  }
}
