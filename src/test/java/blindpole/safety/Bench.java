package blindpole.safety;

import blindpole.rig.RigSpec;
import blindpole.rig.RigSpec.Drive;
import blindpole.rig.RigSpec.DriveKind;
import blindpole.rig.Sample;
import java.util.function.DoublePredicate;

/** A gate on a rig of round numbers, fed one tick at a time. */
final class Bench {
  static final double COUNT_M = 1e-4;
  static final double MAX_N = 40;

  static final RigSpec RIG =
      new RigSpec(
              "round",
              new RigSpec.Cart(0.8, 2, 2, 2, 1.25, -0.006),
              new RigSpec.Pole(1.2, 0.5, 0.6, 0),
              null,
              new RigSpec.Encoder(COUNT_M, 0, 0),
              new Drive(DriveKind.VOLTAGE, MAX_N, 20, 0.002, 0.5, 1, 0.1, 0.002),
              new RigSpec.Loop(100, 0.01, 0, 0),
              new RigSpec.Physics(RigSpec.Integrator.CONTINUOUS, 10, 0.5),
              0.25)
          .withRoughness(0);

  static final Limits LIMITS = Limits.of(RIG);

  final Gate gate;
  final Sample sample = new Sample();
  long periodNanos;
  double sentN;
  private long nowNanos;

  Bench(RigSpec rig) {
    gate = new Gate(rig);
    periodNanos = rig.loop().periodNanos();
    nowNanos = -periodNanos;
  }

  /** Armed, with the middle of the track at 0. */
  static Bench homed(RigSpec rig) {
    Bench bench = homing(rig);
    bench.gate.homed(0, rig.cart().travelM());
    return bench;
  }

  static Bench homing(RigSpec rig) {
    Bench bench = new Bench(rig);
    bench.gate.arm();
    return bench;
  }

  /** Full force one way and then the other, a tenth of a second each, on a trembling cart. */
  void shake(int tick) {
    tick(tick % 2 * 0.001, tick / 10 % 2 == 0 ? MAX_N : -MAX_N);
  }

  /** One tick; NaN is a missing reading. Returns the force permitted. */
  double tick(double positionM, double askedN) {
    nowNanos += periodNanos;
    sample.fresh = !Double.isNaN(positionM);
    sample.positionM = sample.fresh ? positionM : 123;
    sample.timeNanos = nowNanos;
    gate.observe(sample, Double.isFinite(positionM), nowNanos);
    sentN = gate.permit(askedN);
    gate.sent(sentN);
    return sentN;
  }

  static Sample reading(double seconds, double positionM) {
    Sample reading = new Sample();
    reading.timeNanos = Math.round(seconds * 1e9);
    reading.positionM = positionM;
    return reading;
  }

  /** The value between two others at which a test begins to hold. */
  static double edge(double fails, double holds, DoublePredicate test) {
    for (int i = 0; i < 50; i++) {
      double middle = (fails + holds) / 2;
      if (test.test(middle)) {
        holds = middle;
      } else {
        fails = middle;
      }
    }
    return holds;
  }
}
