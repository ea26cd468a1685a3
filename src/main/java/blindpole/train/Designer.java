package blindpole.train;

import blindpole.control.Design;
import blindpole.control.policy.Trim;
import blindpole.model.Tuning;
import blindpole.model.Tuning.Knob;
import blindpole.rig.RigSpec;
import blindpole.rig.State;
import java.util.List;
import java.util.Set;

/**
 * Derives a Kalman/LQR design from a rig's physics. A search then moves each derived constant by a
 * factor, whose logarithms are the {@code adjustments}.
 */
final class Designer {
  /** The LQR's costs that a search may move, after the {@link Tuning}'s constants. */
  private enum Cost {
    CART,
    SPEED,
    ANGLE,
    SWING_CART,
    SWING_ANGLE;

    @SuppressWarnings("EnumOrdinal") // A search's point has them in their order.
    double factor(double[] adjustments) {
      return WIDE.factor(adjustments[Tuning.SIZE + ordinal()]);
    }
  }

  /** The first step of a search for a constant's logarithm, and the bounds on its factor. */
  private record Range(double firstStep, double least, double most) {
    double factor(double adjustment) {
      return Math.clamp(StrictMath.exp(adjustment), least, most);
    }
  }

  private static final Range WIDE = new Range(0.4, 3e-4, 1e3);
  private static final List<Knob> KNOBS = List.of(Knob.values());

  /** With the cost of the cart's position. */
  private static final Set<Knob> LEADING =
      Set.of(
          Knob.DITHER_ACCELERATION,
          Knob.DITHER_RATE,
          Knob.FORCE_NOISE,
          Knob.COGGING_NOISE,
          Knob.READING_NOISE);

  static final int ADJUSTMENTS = Tuning.SIZE + Cost.values().length;

  /** A search may not trade away what short episodes, or any simulator, cannot show the need of. */
  private static Range range(Knob knob) {
    return switch (knob) {
      case PARAMETER_PRIOR -> new Range(0.25, 0.5, 3);
      case PARAMETER_DRIFT -> new Range(0.5, 0.3, 30);
      case DITHER_ACCELERATION -> new Range(0.25, 0.3, 4);
      case DITHER_RATE -> new Range(0.15, 0.4, 2);
      case RAIL_WAVE -> new Range(0.15, 0.5, 2);
      case FRICTION_SHARE -> new Range(0.2, 0, 1);
      case PRESLIDING, PLAY, LOAD_SHARE, LAG, DEAD_BAND, WARMING -> new Range(0.25, 0.1, 3);
      default -> WIDE;
    };
  }

  private Designer() {}

  /** The size of a first search step for each adjustment. */
  static double[] steps() {
    double[] steps = Search.filled(ADJUSTMENTS, WIDE.firstStep);
    for (int i = 0; i < Tuning.SIZE; i++) {
      steps[i] = range(KNOBS.get(i)).firstStep;
    }
    return steps;
  }

  /** The same for the few that matter most, which is all that a short search can find. */
  static double[] leadingSteps() {
    double[] steps = steps();
    for (int i = 0; i < ADJUSTMENTS; i++) {
      steps[i] *= (i < Tuning.SIZE ? LEADING.contains(KNOBS.get(i)) : i == Tuning.SIZE) ? 1 : 1e-6;
    }
    return steps;
  }

  /** A small cost for leaving the derived constants, which keeps the idle ones from wandering. */
  static double strangeness(double[] adjustments) {
    double[] steps = steps();
    double sum = 0;
    for (int i = 0; i < ADJUSTMENTS; i++) {
      sum += adjustments[i] * adjustments[i] / (steps[i] * steps[i]);
    }
    return 0.0003 * sum;
  }

  /**
   * The design for a swing-up plan, or for {@code SwingUp.hold(0)} to balance only. It expects
   * flaws between those of the rig file and the world's.
   */
  static Design design(World world, double[] plan, double[] adjustments) {
    RigSpec rig = world.promised();
    Tuning tuning =
        Tuning.derived(new World(rig, 0.5 * world.level()).rig())
            .scaled(knob -> range(knob).factor(adjustments[KNOBS.indexOf(knob)]));
    double g = rig.physics().gravity();
    double z = rig.poleFrequency();
    double cart = g / rig.halfTravelM();
    // Flaws show as wander, which only a stiff hold on the cart keeps within the track.
    double stiffness = 0.25 + 5 * Math.min(1, world.rig().roughness());
    double[] balance = {
      stiffness * cart * cart * Cost.CART.factor(adjustments),
      0.1 * cart * Cost.SPEED.factor(adjustments),
      g * g * Cost.ANGLE.factor(adjustments),
      0.1 * g * g / (z * z)
    };
    double[] swing = {
      cart * cart * Cost.SWING_CART.factor(adjustments),
      0.1 * cart,
      g * g * Cost.SWING_ANGLE.factor(adjustments),
      0.1 * g * g / (z * z)
    };
    double[] calm = {0.5 * z * z * z * z, 0.5 * z * z, g * g, g * g / (z * z)};
    double[] down =
        plan.length > SwingUp.hold(0).length ? SwingUp.reversed(plan) : SwingUp.hold(Math.PI);
    return new Design(
        rig,
        tuning,
        Lqr.track(rig, plan, swing, balance),
        Lqr.track(rig, down, swing, calm),
        Search.filled(State.SIZE, 1),
        Trim.NONE);
  }
}
