package blindpole.train;

import blindpole.control.Design;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rigs that a search draws: harder than the rig file promises, so that failures are common
 * enough to learn from, but no harder than a controller can learn in.
 *
 * @param promised the rig file
 * @param level 0 for the rig file's own spread and roughness; each further one is harder
 */
record World(RigSpec promised, double level) {
  private static final int HIGHEST = 6;

  /** Each level adds this share of the rig file's roughness. */
  private static final double ROUGHER = 0.5;

  /** The first two levels widen the spread to this multiple. */
  private static final double WIDER = 1.5;

  /** A world is hard enough when no more than this share of its rigs last. */
  private static final double HARD_SURVIVAL = 0.8;

  RigSpec rig() {
    double spread = promised.spread();
    double widest = Math.min(WIDER * spread, (spread + RigFile.MAX_SPREAD) / 2);
    return promised
        .withSpread(spread + (widest - spread) * Math.min(1, level / 2))
        .withRoughness(
            Math.min(RigFile.MAX_ROUGHNESS, promised.roughness() * (1 + ROUGHER * level)));
  }

  /** Its rigs with that share of their roughness, and with a spread between the two. */
  RigSpec eased(double share) {
    RigSpec hard = rig();
    return hard.withRoughness(share * hard.roughness())
        .withSpread(share < 0.7 ? promised.spread() : hard.spread());
  }

  /** The first world in which the design for it, with that network or none, loses some rigs. */
  static World hardFor(
      RigSpec promised, Function<World, Design> designs, float @Nullable [] network, long seed) {
    int easy = -1;
    int hard = promised.roughness() > 0 ? HIGHEST : 2;
    while (hard - easy > 1) {
      int level = (easy + hard + 1) / 2;
      World world = new World(promised, level);
      Design design = designs.apply(world);
      Trial trial = new Trial(world.rig(), Tuner.starts(design), 64, 6, seed);
      if (trial.run(design, network).survival() <= HARD_SURVIVAL) {
        hard = level;
      } else {
        easy = level;
      }
    }
    return new World(promised, hard);
  }
}
