package blindpole.safety;

import blindpole.rig.RigSpec;
import blindpole.rig.Sample;

/** What the gate knows of the cart: raw readings, their differences, and the forces sent. */
final class Cart {
  /** Noise is allowed for up to this many standard deviations. */
  private static final double DEVIATIONS = 7;

  /** No step below this share of the travel counts as a jump: a blow can make one. */
  private static final double JUMP_SHARE = 0.01;

  /** A hard blow, N s, sets a light pole spinning, and it then pulls far harder than in a fall. */
  private static final double BLOW_NS = 3;

  /** A cart that meets an end stop may come back with this share of its speed. */
  private static final double BOUNCE_SHARE = 0.5;

  private final RigSpec.Encoder encoder;
  private final double deviationM;
  private final double periodS;
  private final double rateHz;
  private final double jumpM;

  /** The most that the motor and a falling pole can give it, m/s². */
  final double fastestAcceleration;

  /** The forces of the last ticks, newest first, back to the oldest that a reading can show. */
  private final double[] forcesN;

  /** When the last fresh reading was taken. */
  private long readNanos;

  /** When the last reading was taken that differed from the one before. */
  private long movedNanos;

  /** The last reading, in the device's coordinates; NaN before the first. */
  double positionM = Double.NaN;

  /** The mean speed up to that reading, m/s. */
  double speed;

  /** The speed when the reading last changed, which the cart still has if the encoder froze. */
  double movingSpeed;

  Cart(RigSpec rig, Limits limits) {
    encoder = rig.encoder();
    deviationM = limits.noiseM();
    periodS = rig.loop().periodS();
    rateHz = rig.loop().rateHz();
    // A motor that rings on a soft belt swings either side of the belt's stretch.
    RigSpec.Belt belt = rig.belt();
    double ringM = belt == null ? 0 : 4 * rig.drive().maxForceN() / belt.stiffnessNPerM();
    // The pole pulls with m l ω², but can only move the cart about their centre of mass.
    double poleKgM = rig.pole().massKg() * rig.pole().comM();
    double turnRad = BLOW_NS * rig.pole().comM() / rig.pole().inertiaKgM2() * periodS;
    double spinM = poleKgM * Math.min(turnRad * turnRad / limits.lightKg(), 4 / rig.totalMassKg());
    jumpM = JUMP_SHARE * rig.cart().travelM() + ringM + spinM;
    fastestAcceleration = (rig.drive().maxForceN() + limits.poleN()) / limits.lightKg();
    forcesN = new double[rig.loop().ticks(limits.latencyS()) + 1];
  }

  /** Whether a fresh reading is further from the last than the cart can have gone. */
  boolean jumps(Sample sample) {
    double seconds = ageS(sample.timeNanos);
    double surpriseM = sample.positionM - positionM - speed * seconds;
    // The cart may have bounced, or been read up to a period from the time that the reading
    // carries.
    double timingM = Math.abs(speed) * Math.max(periodS, (1 + BOUNCE_SHARE) * seconds);
    double reachM = fastestAcceleration * seconds * (seconds + periodS) / 2;
    return Math.abs(surpriseM) > jumpM + timingM + reachM + 3 * noiseM();
  }

  /** Takes a fresh reading. */
  void read(Sample sample) {
    double seconds = ageS(sample.timeNanos);
    // Two readings close together, as after a late tick, would give mostly noise.
    if (!Double.isNaN(positionM) && seconds >= periodS / 2) {
      speed = (sample.positionM - positionM) / seconds;
    }
    if (sample.positionM != positionM) {
      movedNanos = sample.timeNanos;
      movingSpeed = speed;
    }
    positionM = sample.positionM;
    readNanos = sample.timeNanos;
  }

  void sent(double forceN) {
    for (int i = forcesN.length - 1; i > 0; i--) {
      forcesN[i] = forcesN[i - 1];
    }
    forcesN[0] = forceN;
  }

  /** The time since the last fresh reading, or since arming. */
  double ageS(long nowNanos) {
    return (nowNanos - readNanos) * 1e-9;
  }

  /** The time since the reading last changed. */
  double stillS(long nowNanos) {
    return (nowNanos - movedNanos) * 1e-9;
  }

  /** How far from the truth the last reading can be, m. */
  double noiseM() {
    return encoder.metresPerCount()
        + DEVIATIONS * (deviationM + encoder.noiseShare() * Math.abs(positionM));
  }

  /** The same for {@link #speed}, m/s. */
  double speedNoise() {
    return noiseM() * rateHz;
  }

  /** The force sent last. */
  double lastN() {
    return forcesN[0];
  }

  /** The force behind the last change in {@link #speed}. */
  double actingN() {
    return forcesN[forcesN.length - 1];
  }

  /** The impulse that has been sent and does not show in {@link #speed} yet, N s. */
  double comingNs() {
    double sum = 0;
    for (int i = 0; i < forcesN.length - 1; i++) {
      sum += forcesN[i];
    }
    return sum * periodS;
  }
}
