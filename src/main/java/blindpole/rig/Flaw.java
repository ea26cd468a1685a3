package blindpole.rig;

/**
 * A way in which a built rig differs from its file. The sizes are engineering estimates for
 * hobby-grade parts, not measurements of one rig.
 */
public enum Flaw {
  /** Its amplitude, N. The motor's force ripples too. */
  COGGING("the motor's cogging", true),
  /** The amplitude of the error in the reading's slope, once and twice a turn. */
  ENCODER_ERROR("the encoder's error over a turn", true),
  /** A standard deviation, m. */
  ENCODER_NOISE("the encoder's noise", true),
  /**
   * The share by which dry friction varies with position, direction and load. The rail sags too.
   */
  RAIL("uneven friction along the rail", true),
  /** How far friction gives before it slides, m. */
  PRESLIDING("friction that gives before it slides", true),
  /** The width of the backlash, m. The belt is also less damped, and stiffer at one end. */
  PLAY("play in the belt", true),
  /** N. */
  DEAD_BAND("dead band in the power stage", true),
  /** s. */
  LAG("lag in the power stage", true),
  /** The lean that the pivot's dry friction can hold, rad. */
  PIVOT("dry friction in the pivot", false),
  /** One over the mass of the bench, which sways, 1/kg. */
  BENCH("the bench's sway", false),
  /** The share by which the motor weakens as it warms. Friction changes by more. */
  DRIFT("drift as the rig warms", false);

  /** The share of a flaw that a calibration is taken to have missed. */
  private static final double LEFT_OVER = 0.15;

  private final String description;

  /** Whether it is the same on every run, so that `identify` can learn it. */
  private final boolean repeats;

  Flaw(String description, boolean repeats) {
    this.description = description;
    this.repeats = repeats;
  }

  public String description() {
    return description;
  }

  /** The largest that a rig drawn from this file has, beyond what the file itself states. */
  public double most(RigSpec rig) {
    boolean learnt = repeats && rig.build().calibration() != null;
    return rig.roughness() * (learnt ? LEFT_OVER : 1) * ordinary(rig);
  }

  private double ordinary(RigSpec rig) {
    boolean brushless = rig.build().motor() == RigSpec.Motor.BRUSHLESS;
    boolean magnetic = rig.build().encoder() == RigSpec.EncoderKind.MAGNETIC;
    double forceN = rig.drive().maxForceN();
    return switch (this) {
      case COGGING -> (brushless ? 0.035 : 0.002) * forceN;
      case ENCODER_ERROR -> magnetic ? 0.022 : 0.002;
      case ENCODER_NOISE -> (magnetic ? 2.5 : 0.2) * rig.encoder().metresPerCount();
      case RAIL -> 0.35;
      case PRESLIDING -> 1.3e-4;
      case PLAY -> 1.8e-4;
      case DEAD_BAND -> 0.007 * forceN;
      case LAG -> 0.002;
      case PIVOT -> 0.0012;
      case BENCH -> 1 / 20.0;
      case DRIFT -> 0.09;
    };
  }
}
