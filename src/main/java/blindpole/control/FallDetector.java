package blindpole.control;

import static blindpole.rig.State.ANGLE;

import blindpole.control.estimator.Estimate;
import blindpole.control.estimator.Features;
import blindpole.control.policy.Policy;
import blindpole.rig.Loss;
import blindpole.rig.RigSpec;
import org.jspecify.annotations.Nullable;

/** Says whether the pole is lost. Each test is written so that NaN counts as lost. */
final class FallDetector {
  /** By the raw readings, the cart must be able to stop within this share of the half-travel. */
  private static final double LOST_TRAVEL = 0.9;

  /** The innovations' recent mean square may be this many times what the filter expects. */
  private static final double LOST_INNOVATIONS = 40;

  /** One reading counts for no more than this. */
  private static final double LARGEST_INNOVATION = 100;

  /** Beyond either of these the cart's speed counts against it, and not only its position. */
  private static final double TROUBLED_INNOVATIONS = 4;

  private static final double TROUBLED_RAD = 0.3;

  /**
   * However sure the filter is, it is held to no finer a standard than this share of an ordinary
   * rig's innovations. On an ideal one it can grow surer than it has reason to be.
   */
  private static final double FINEST_SHARE = 0.05;

  private static final double MEMORY_S = 0.3;

  /** A plan that is this near upright counts as standing, rad. */
  private static final double NEAR_UPRIGHT_RAD = 0.1;

  private final Estimate estimate;
  private final Policy policy;
  private final Damper damper;
  private final double finestM;
  private final double lostM;
  private final double forgetting;
  private double meanSquareInnovation;
  private boolean runningAway;

  FallDetector(RigSpec rig, Estimate estimate, Policy policy, Damper damper) {
    this.estimate = estimate;
    this.policy = policy;
    this.damper = damper;
    finestM = FINEST_SHARE * Features.innovationUnitM(rig);
    lostM = LOST_TRAVEL * rig.halfTravelM();
    forgetting = rig.loop().periodS() / MEMORY_S;
  }

  void clear() {
    meanSquareInnovation = 0;
    runningAway = false;
  }

  /** The cart is running off, however well the pole seems to follow the plan. */
  void runningAway() {
    runningAway = true;
  }

  /** Takes in this tick's innovation. */
  void observe() {
    double innovation =
        Math.min(
            Math.abs(estimate.normalisedInnovation()), Math.abs(estimate.innovation()) / finestM);
    double square = Math.min(innovation * innovation, LARGEST_INNOVATION);
    meanSquareInnovation += forgetting * (square - meanSquareInnovation);
  }

  /** The test that fails, or null. The estimate may be {@code angleRad} from the plan. */
  @Nullable Loss loss(double angleRad) {
    // A standing pole that is doing as predicted takes the cart's speed back by itself, as a swing
    // does.
    boolean troubled =
        meanSquareInnovation > TROUBLED_INNOVATIONS || Math.abs(policy.error(ANGLE)) > TROUBLED_RAD;
    boolean running = troubled && Math.abs(policy.plannedAngle()) < NEAR_UPRIGHT_RAD;
    if (estimate.diverged()) {
      return Loss.DIVERGED;
    } else if (!(Math.abs(policy.error(ANGLE)) < angleRad)) {
      return Loss.ANGLE;
    } else if (runningAway || !(Math.abs(running ? damper.stoppingPointM() : damper.x()) < lostM)) {
      return Loss.TRAVEL;
    }
    return meanSquareInnovation < LOST_INNOVATIONS ? null : Loss.INNOVATIONS;
  }
}
