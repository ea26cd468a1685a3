package blindpole.train;

import blindpole.control.Design;
import blindpole.rig.BadInputException;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.sim.Family;
import java.util.Comparator;
import java.util.List;

/** Makes the Kalman/LQR baseline for a rig: plans the swing-up, then searches the constants. */
public final class Tuner {
  /** The search goes on, for longer, while fewer than this share of the promised rigs last. */
  private static final double GOOD_ENOUGH = 0.97;

  /** Below this share, a second long round is not worth its time. */
  private static final double HOPELESS = 0.03;

  private static final int QUICK_GENERATIONS = 6;
  private static final int LONG_GENERATIONS = 25;
  private static final int LONG_ROUNDS = 2;
  private static final int PLANS_TRIED = 12;
  private static final int PLANS_TRIED_AGAIN = 3;

  /** The angle's error is a far steadier guide than a count of falls, and foretells them. */
  private static final double ERROR_WEIGHT = 0.5;

  private final RigSpec rig;
  private final long seed;
  private World world;
  private double[] plan;
  private double[] adjustments = new double[Designer.ADJUSTMENTS];

  /** Plans a swing-up if {@code swingUp} and the rig has the force and travel for one. */
  public Tuner(RigSpec rig, boolean swingUp, long seed) {
    this(rig, swingUp, seed, true);
  }

  /** A rougher choice of plan, for the rig file's own world, in a fraction of the time. */
  public static Tuner hasty(RigSpec rig, long seed) {
    return new Tuner(rig, true, seed, false);
  }

  private Tuner(RigSpec rig, boolean swingUp, long seed, boolean careful) {
    if (rig.drive().kind().hidesThePole()) {
      throw new BadInputException(
          "drive.kind: a stepper or position servo holds the cart whatever the pole does, so the"
              + " pole never shows in the position; the drive must set force or voltage");
    }
    this.rig = rig;
    this.seed = seed;
    List<SwingUp.Plan> plans = swingUp && mayHang(rig) ? SwingUp.plans(rig) : List.of();
    plan = plans.isEmpty() ? SwingUp.hold(0) : plans.getFirst().rows();
    world = careful ? hardWorld() : new World(rig, 0);
    if (!plans.isEmpty() && !careful) {
      plan = best(plans.stream().limit(PLANS_TRIED_AGAIN).toList(), 1, false).getFirst().rows();
    } else if (!plans.isEmpty()) {
      plan =
          best(best(plans.stream().limit(PLANS_TRIED).toList(), PLANS_TRIED_AGAIN, false), 1, true)
              .getFirst()
              .rows();
      world = hardWorld();
    }
  }

  /** Whether a rig is meant to start from hanging; the textbook task is not. */
  public static boolean mayHang(RigSpec rig) {
    return rig.drive().kind() != RigSpec.DriveKind.TWO_FORCE
        && rig.physics().integrator() != RigSpec.Integrator.EULER;
  }

  /** The design as it stands: derived from the physics, until {@link #search} has run. */
  public Design design() {
    return Designer.design(world, plan, adjustments);
  }

  /** The same plan and adjustments, for a rig that has the same masses, lengths and force. */
  public Design designFor(RigSpec similar) {
    return Designer.design(new World(similar, world.level()), plan, adjustments);
  }

  /** The starts that a design is trained on, taken in turn, hardest first. */
  public static List<Start> starts(Design design) {
    return design.swingsUp()
        ? List.of(Start.HANGING, Start.HANGING, Start.HANGING, Start.UPRIGHT)
        : List.of(Start.UPRIGHT);
  }

  private World hardWorld() {
    return World.hardFor(
        rig, next -> Designer.design(next, plan, adjustments), null, Seeds.of(seed, -3));
  }

  /** Searches briefly, and then for longer if the rig proves hard. */
  public Design search(double effort, Progress progress) {
    Trial promised = new Trial(rig, starts(design()), 96, 15, Seeds.of(seed, 0));
    searchOnce(32, 5, Search.generations(QUICK_GENERATIONS, effort), 1, progress);
    for (int round = 2; round <= 1 + LONG_ROUNDS; round++) {
      double survival = promised.run(design(), null).survival();
      if (survival >= GOOD_ENOUGH || (survival < HOPELESS && round > 2)) {
        break;
      }
      searchOnce(32, 8, Search.generations(LONG_GENERATIONS, effort), round, progress);
    }
    return design();
  }

  /** One search on so many rigs a point. It keeps what it finds only if that wins on other rigs. */
  public void searchOnce(int rigs, double seconds, int generations, int round, Progress progress) {
    RigSpec drawn = world.rig();
    List<Start> starts = starts(design());
    double[] found =
        Search.minimise(
            (point, rigSeed) ->
                Designer.strangeness(point)
                    + cost(new Trial(drawn, starts, rigs, seconds, rigSeed), point),
            adjustments,
            round == 1 ? Designer.leadingSteps() : Designer.steps(),
            generations,
            Seeds.of(seed, round),
            done ->
                progress.report(
                    round == 1 ? "tuning" : "tuning, round " + round, done, generations));
    Trial check = new Trial(drawn, starts, 3 * rigs, 2 * seconds, Seeds.of(seed, -4));
    adjustments = cost(check, found) < cost(check, adjustments) ? found : adjustments;
  }

  private double cost(Trial trial, double[] point) {
    Trial.Result result = trial.run(Designer.design(world, plan, point), null);
    return result.risk()
        + result.overload(rig)
        + ERROR_WEIGHT * StrictMath.log(result.angleErrorRad());
  }

  /** The best few plans, each flown to just past its catch; if thorough, through the gate too. */
  private List<SwingUp.Plan> best(List<SwingUp.Plan> plans, int few, boolean thorough) {
    Trial trial =
        new Trial(
            world.rig(),
            List.of(Start.HANGING),
            thorough ? 96 : 32,
            2.5,
            Seeds.of(seed, thorough ? -2 : -1));
    Evaluation gated =
        new Evaluation(world.rig(), Start.HANGING, 32, 6, 0, trial.seed(), Family.SEARCHED, false);
    record Scored(SwingUp.Plan plan, double cost) {}
    return plans.stream()
        .map(
            candidate -> {
              Design design = Designer.design(world, candidate.rows(), adjustments);
              double lost =
                  thorough ? 1 - gated.run(plant -> Rivals.baseline(design)).successRate() : 0;
              double slowness = 0.01 * design.up().durationS();
              return new Scored(
                  candidate,
                  trial.run(design, null).risk() + lost + 0.02 * candidate.cost() + slowness);
            })
        .sorted(Comparator.comparingDouble(Scored::cost))
        .limit(few)
        .map(Scored::plan)
        .toList();
  }
}
