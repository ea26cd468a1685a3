package blindpole.control;

import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import blindpole.rig.State;
import org.jspecify.annotations.Nullable;

/** Passes every call on to another controller. A subclass overrides what it changes. */
public abstract class ForwardingController implements Controller {
  private final Controller inner;

  protected ForwardingController(Controller inner) {
    this.inner = inner;
  }

  @Override
  public void reset(Start start, int retries) {
    inner.reset(start, retries);
  }

  @Override
  public double command(double positionM) {
    return inner.command(positionM);
  }

  @Override
  public void applied(double forceN) {
    inner.applied(forceN);
  }

  @Override
  public void setPoint(double positionM) {
    inner.setPoint(positionM);
  }

  @Override
  public void lower() {
    inner.lower();
  }

  @Override
  public void runningAway() {
    inner.runningAway();
  }

  @Override
  public Phase phase() {
    return inner.phase();
  }

  @Override
  public @Nullable Fault fault() {
    return inner.fault();
  }

  @Override
  public State estimate() {
    return inner.estimate();
  }

  @Override
  public double innovation() {
    return inner.innovation();
  }

  @Override
  public void belief(Belief into) {
    inner.belief(into);
  }

  @Override
  public @Nullable Loss loss() {
    return inner.loss();
  }
}
