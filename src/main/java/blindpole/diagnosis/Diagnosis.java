package blindpole.diagnosis;

import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.RigSpec;
import blindpole.rig.Shell;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.hipparchus.exception.MathRuntimeException;
import org.jspecify.annotations.Nullable;

/** Two sentences on why a run failed, and what to do next. */
public final class Diagnosis {
  /** For a run that failed by the simulator's truth, while the controller saw nothing wrong. */
  private static final String UNNOTICED =
      "The pole was not up in time, though the controller never counted it as lost. The cause is unsure.";

  /** A shorter stretch says nothing of the rig, s. */
  private static final double SHORTEST_S = 0.5;

  /** The run failed for want of readings if it lacked this share of them, over this long. */
  private static final double BLIND_SHARE = 0.25;

  private static final double BLIND_S = 1;
  private static final String DOCTOR = "`blindpole doctor --device FILE`";
  private static final String DOCTOR_ARMED = "`blindpole doctor --device FILE --arm`";

  private Diagnosis() {}

  /**
   * The diagnosis of a run, or null for a good one. It takes up to a second or two.
   *
   * @param failure what a {@link BlackBox} caught, if anything
   * @param failed whether the run is known to have failed even so
   * @param log the path of the run's flight log, or null if it has none
   */
  public static @Nullable String of(
      @Nullable Failure failure, boolean failed, @Nullable String log) {
    if (failure == null) {
      return failed ? UNNOTICED : null;
    }
    Fault fault = failure.fault();
    String remedy = fault == null ? null : remedy(fault, failure, path(log));
    if (fault == null || remedy == null) {
      return tell(failure, finding(failure), log);
    }
    // Homing also fails on a rig that is far from its file, though an obstacle is no blow. An
    // encoder that answers late can seem frozen, though one that is frozen shows no friction.
    Set<Cause> mimics =
        switch (fault) {
          case HOMING -> EnumSet.complementOf(EnumSet.of(Cause.BLOW));
          case FROZEN ->
              failure.stretch() != null && !failure.stretch().homed()
                  ? EnumSet.of(Cause.DELAY)
                  : Set.of();
          // Half a chop's period of delay turns its answer round.
          case REVERSED ->
              failure.stretch() != null && failure.stretch().homed()
                  ? EnumSet.of(Cause.DELAY)
                  : Set.of();
          default -> Set.of();
        };
    if (!mimics.isEmpty()) {
      Finding finding = finding(failure);
      if (finding.cause() != null && mimics.contains(finding.cause())) {
        return tell(failure, finding, log);
      }
    }
    return "At %.1f s, %s. %s".formatted(failure.timeS(), fault.cause(), remedy);
  }

  private static String tell(Failure failure, Finding finding, @Nullable String log) {
    Fault fault = failure.fault();
    Loss loss = failure.loss();
    String end =
        "at %.1f s, when %s"
            .formatted(
                failure.timeS(),
                loss != null ? loss.cause() : fault != null ? fault.cause() : "the pole was lost");
    String refit =
        "%s `blindpole identify %s --out fitted.toml`, and train on that."
            .formatted(log == null ? "log a run, fit the rig with" : "fit the rig with", path(log));
    if (wasBlind(failure.rig(), failure.stretch())) {
      return "Many readings were missing before the run failed %s. Check the link and the loop's timing with %s."
          .formatted(end, DOCTOR);
    }
    Cause cause = finding.cause();
    if (cause != null) {
      return "Most likely %s, so the run failed %s. %s"
          .formatted(finding.words(), end, remedy(cause, refit));
    }
    return "The run failed %s, and the cause is unsure: %s. %s"
        .formatted(
            end,
            finding.words(),
            failure.guest()
                ? "A guest was balancing, so try the same run without it."
                : "If it fails again, " + refit);
  }

  private static Finding finding(Failure failure) {
    RigSpec rig = failure.rig();
    Stretch stretch = failure.stretch();
    if (stretch == null || stretch.positionM().length < rig.loop().ticks(SHORTEST_S)) {
      return new Finding(null, "too little of the run came before it");
    }
    try {
      return Finding.of(rig, stretch);
    } catch (MathRuntimeException e) {
      // The run's own result must still be told.
      return new Finding(null, "no rig could be fitted to the readings");
    }
  }

  private static String path(@Nullable String log) {
    return log == null ? "LOG" : Shell.path(log);
  }

  private static boolean wasBlind(RigSpec rig, @Nullable Stretch stretch) {
    int ticks = rig.loop().ticks(BLIND_S);
    return stretch != null
        && Arrays.stream(
                    stretch.positionM(), Math.max(0, stretch.failure() - ticks), stretch.failure())
                .filter(Double::isNaN)
                .count()
            > BLIND_SHARE * ticks;
  }

  /** What to do about a fault that is its own cause, or null if the motion must explain it. */
  private static @Nullable String remedy(Fault fault, Failure failure, String log) {
    return switch (fault) {
      case FALLEN, RESTLESS, OVERLOAD, TRAVEL, RUNAWAY -> null;
      case LIMIT_SWITCH ->
          failure.loss() != null ? null : "Check the switches and their wires with " + DOCTOR + ".";
      case EMERGENCY_STOP -> "Release it, or check its wire, and run again.";
      case FROZEN, REVERSED, JUMP ->
          "Check the encoder, its sign and the belt with " + DOCTOR_ARMED + ".";
      case HOMING ->
          "Clear the track, and compare the rig file with what " + DOCTOR_ARMED + " measures.";
      case OVERRUN ->
          "Stop whatever else loads this computer, and check its timing with " + DOCTOR + ".";
      case NON_FINITE, CONTROLLER ->
          "This is a fault in the controller, which `blindpole replay " + log + "` should repeat.";
      default -> "Check the cable and the power supply, and then run " + DOCTOR + ".";
    };
  }

  private static String remedy(Cause cause, String refit) {
    return switch (cause) {
      case POLE -> "Put back the model's pole, or " + refit;
      case CART -> "Look for a load that was added or left out, or " + refit;
      case GAIN ->
          "Check the device file's scale of force and the drive's current limit, or " + refit;
      case FRICTION -> "Clean the rail and check the belt's tension, or " + refit;
      case DELAY -> "Measure it with " + DOCTOR + ", or " + refit;
      case BLOW ->
          "Keep the rig clear and run again; with `--retries` it swings up again by itself.";
    };
  }
}
