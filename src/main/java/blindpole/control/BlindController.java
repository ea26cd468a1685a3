package blindpole.control;

import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import blindpole.rig.State;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The default controller: a {@link Pilot}, and the network that runs inside its estimator. */
public final class BlindController implements Controller {
  private final Pilot pilot;
  private final Consumer<Pilot> corrector;
  private final State shown = new State();

  /** The design with the network that has these weights. */
  public BlindController(Design design, float[] weights) {
    this(design, new Network(weights));
  }

  /** The design with something else, or nothing, between each reading and its force. */
  public BlindController(Design design, Consumer<Pilot> corrector) {
    pilot = new Pilot(design);
    this.corrector = corrector;
  }

  @Override
  public void reset(Start start, int retries) {
    pilot.phases().reset(start, retries);
  }

  @Override
  public double command(double positionM) {
    pilot.sense(positionM);
    corrector.accept(pilot);
    return pilot.act();
  }

  @Override
  public void applied(double forceN) {
    pilot.applied(forceN);
  }

  @Override
  public void setPoint(double positionM) {
    pilot.phases().setPoint(positionM);
  }

  @Override
  public void lower() {
    pilot.phases().lower();
  }

  @Override
  public void runningAway() {
    pilot.phases().runningAway();
  }

  @Override
  public Phase phase() {
    return pilot.phases().phase();
  }

  @Override
  public @Nullable Fault fault() {
    return pilot.phases().fault();
  }

  @Override
  public State estimate() {
    pilot.estimator().atReading(shown);
    return shown;
  }

  @Override
  public double innovation() {
    return pilot.estimator().innovation();
  }

  @Override
  public void belief(Belief into) {
    pilot.estimator().belief(into);
  }

  @Override
  public @Nullable Loss loss() {
    return pilot.phases().loss();
  }
}
