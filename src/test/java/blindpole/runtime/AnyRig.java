package blindpole.runtime;

import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import java.util.SplittableRandom;

/** Draws the file of a rig that someone might build, from hopeless to easy. */
final class AnyRig {
  private static final int[] RATES_HZ = {50, 50, 100, 100, 100, 100, 100, 100, 200, 200, 200, 400};

  private final SplittableRandom random;
  private final StringBuilder file = new StringBuilder();

  private AnyRig(long seed) {
    random = new SplittableRandom(seed);
  }

  static RigSpec draw(long seed) {
    return RigFile.parse("drawn", "name = \"rig-%d\"\n".formatted(seed) + new AnyRig(seed).write());
  }

  private String write() {
    double cartKg = set("cart.mass_kg", between(0.3, 5));
    double poleKg = set("pole.mass_kg", cartKg * between(0.15, 4));
    double lengthM = between(0.18, 0.8);
    double comM = set("pole.com_m", lengthM * random.nextDouble(0.75, 0.99));
    set("pole.inertia_kg_m2", poleKg * comM * lengthM);
    set("pole.damping_n_m_s", poleKg / 1000);
    double weightN = 9.81 * (cartKg + poleKg);
    double forceN = set("drive.max_force_n", weightN * between(0.8, 3));
    set("drive.cogging_n", 0.15 * set("cart.coulomb_n", weightN * between(0.01, 0.15)));
    set("cart.travel_m", between(0.5, 2));
    set("cart.viscous_n_s_per_m", between(0.2, 3));
    set("encoder.metres_per_count", between(5e-6, 1e-4));
    set("loop.rate_hz", RATES_HZ[random.nextInt(RATES_HZ.length)]);
    set("loop.delay_ms", between(2, 25));
    set("uncertainty.spread", between(0.08, 0.25));
    if (random.nextBoolean()) {
      set("belt.stiffness_n_per_m", between(1e4, 2e5));
      set("belt.rotor_kg", cartKg * between(0.07, 0.35));
    }
    if (random.nextInt(3) == 0) {
      file.append("drive.kind = \"voltage\"\n");
      set("drive.back_emf_n_s_per_m", forceN * between(0.05, 0.25));
      set("drive.dead_band_n", 0.02 * forceN);
    }
    file.append(random.nextBoolean() ? "encoder.kind = \"optical\"\n" : "");
    return file.toString();
  }

  /** Evenly in the logarithm. */
  private double between(double least, double most) {
    return least * StrictMath.pow(most / least, random.nextDouble());
  }

  private double set(String key, double value) {
    file.append(key).append(" = ").append(value).append('\n');
    return value;
  }
}
