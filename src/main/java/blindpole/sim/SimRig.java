package blindpole.sim;

import blindpole.rig.Clock;
import blindpole.rig.Rig;
import blindpole.rig.RigSpec;
import blindpole.rig.Sample;

/** A simulation behind the {@link Rig} port. Its time stands still until it is first armed. */
public final class SimRig implements Rig {
  private final Simulation simulation;
  private final Clock clock;
  private boolean started;
  private boolean armed;
  private long originNanos;

  public SimRig(Simulation simulation, Clock clock) {
    this.simulation = simulation;
    this.clock = clock;
  }

  @Override
  public void arm() {
    armed = true;
    simulation.power(true);
  }

  @Override
  public void read(Sample into) {
    into.timeNanos = clock.nanos();
    into.answeredNanos = into.timeNanos;
    if (armed && !started) {
      started = true;
      originNanos = into.timeNanos;
    }
    if (started) {
      simulation.advanceTo(into.timeNanos - originNanos);
    }
    into.fresh = !simulation.dropped();
    into.counts = simulation.counts();
    into.positionM = into.counts * simulation.plant().rig().encoder().metresPerCount();
    into.limitSwitch = 0;
    into.fault = null;
  }

  @Override
  public double drive(double forceN) {
    if (armed) {
      simulation.command(forceN);
    }
    return armed ? forceN : 0;
  }

  @Override
  public void stop() {
    armed = false;
    simulation.power(false);
    // An H-bridge that is off shorts the motor, whose back EMF then brakes the cart.
    simulation.plant().power(simulation.plant().rig().drive().kind() == RigSpec.DriveKind.VOLTAGE);
  }

  @Override
  public void close() {
    stop();
  }
}
