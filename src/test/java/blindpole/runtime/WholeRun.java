package blindpole.runtime;

import blindpole.control.Controller;
import blindpole.emulator.Mishap;
import blindpole.emulator.MishapRig;
import blindpole.log.LogRecord;
import blindpole.rig.Fault;
import blindpole.rig.Phase;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.rig.VirtualClock;
import blindpole.sim.Plant;
import blindpole.sim.Simulation;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Homing, calming, swing-up, balance and lowering on one rough build of a rig. */
final class WholeRun {
  /** What is out of the ordinary. */
  enum Event {
    NONE,
    WIRED_BACKWARDS,
    LET_GO_FROM_UPRIGHT,
    HARD_BLOW,
    DOUBLED_POLE,
    ENCODER_REVERSES
  }

  private static final double BALANCE_S = 10;
  private static final double BLOW_NS = 3;

  private final RigSpec rig;
  private final Event event;
  private final SplittableRandom random;
  private final VirtualClock clock = new VirtualClock();
  private final Simulation simulation;
  private final Plant plant;
  private final MishapRig device;
  private final Tick tick;

  /** How far the cart has been from where it began, m. */
  double furthestM;

  /**
   * Whether, after the encoder reversed, the drive was pushing the cart into a stop as it met it.
   */
  boolean pushed;

  WholeRun(RigSpec rig, Controller controller, Event event, long seed, Consumer<LogRecord> log) {
    this.rig = rig;
    this.event = event;
    random = new SplittableRandom(seed);
    Start start =
        switch (event) {
          case WIRED_BACKWARDS -> Start.HANGING;
          case LET_GO_FROM_UPRIGHT -> Start.UPRIGHT;
          default -> Start.SWINGING;
        };
    double times = event == Event.DOUBLED_POLE ? 2 : 1;
    RigSpec world = rig.scaled(RigKey.POLE_MASS, times).scaled(RigKey.POLE_INERTIA, times);
    simulation = Simulation.draw(world, start, random.nextLong());
    plant = simulation.plant();
    device = new MishapRig(simulation, clock);
    tick = new Tick(rig, device, controller, log);
  }

  /** Flies until the drive is off, and gives the run's fault or null. */
  Fault fly() {
    if (event == Event.WIRED_BACKWARDS) {
      device.suffer(Mishap.REVERSED_ENCODER);
    }
    double startM = plant.state().x;
    int eventAt = rig.loop().ticks(random.nextDouble(BALANCE_S));
    int balanced = 0;
    tick.arm(Start.SWINGING, 0, true);
    for (boolean running = true; running; ) {
      double actingN = simulation.actingN();
      plant.forgetImpacts();
      running = tick.step(clock.nanos(), clock.nanos());
      boolean reversed = event == Event.ENCODER_REVERSES && balanced > eventAt;
      pushed |= reversed && plant.worstImpact() > 0 && actingN * plant.state().x > 0;
      furthestM = Math.max(furthestM, Math.abs(plant.state().x - startM));
      if (tick.phase() == Phase.BALANCE && balanced++ == eventAt) {
        disturb();
      }
      if (balanced == rig.loop().ticks(BALANCE_S)) {
        tick.lower();
      }
      clock.sleepUntil(clock.nanos() + rig.loop().periodNanos());
    }
    return tick.fault();
  }

  private void disturb() {
    if (event == Event.HARD_BLOW) {
      plant.push(random.nextBoolean() ? BLOW_NS : -BLOW_NS);
    } else if (event == Event.ENCODER_REVERSES) {
      device.suffer(Mishap.REVERSED_ENCODER);
    }
  }

  /** How far homing put the middle from the true one, m; NaN if it did not get so far. */
  double middleErrorM() {
    return tick.homing().done() ? Math.abs(tick.homing().middleM()) : Double.NaN;
  }

  Plant plant() {
    return plant;
  }
}
