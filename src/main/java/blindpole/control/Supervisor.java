package blindpole.control;

import blindpole.rig.Phase;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.rig.State;
import org.jspecify.annotations.Nullable;

/**
 * Lends the balancing to a guest. The host does all else, and goes on estimating from the forces
 * that are applied, so it can take the pole back on any tick. No force of the guest's is used that
 * would leave the {@link Envelope}.
 *
 * <p>Each turn of the guest begins with {@code reset(UPRIGHT, 0)}. It is given positions from the
 * set point. If it answers NaN, the host fills in for that tick.
 */
public final class Supervisor extends ForwardingController {
  /** A turn begins once the pole has been steady for this many of its time constants. */
  private static final double SETTLING = 1;

  /** After a turn that went wrong the wait is this long, s, and doubles with each further one. */
  private static final double FIRST_PENALTY_S = 0.5;

  private static final double LONGEST_PENALTY_S = 8;

  /** A turn of this length earns no penalty, and wipes out the earlier ones, s. */
  private static final double GOOD_TURN_S = 4;

  /** A turn ends at this many ticks in a row without an answer. */
  private static final int MOST_MISSES = 3;

  private final Controller guest;
  private final Envelope envelope;
  private final Hush hush;
  private final double periodS;
  private final double settlingS;
  private final double reachM;
  private double setPointM;
  private boolean lowering;
  private boolean lent;
  private boolean drove;
  private boolean hushed;
  private int misses;
  private double turnS;
  private double steadyS;
  private double penaltyS;
  private double waitS;
  private long balancingTicks;
  private long guestTicks;
  private @Nullable RuntimeException thrown;

  public Supervisor(RigSpec rig, Controller host, Controller guest) {
    super(host);
    this.guest = guest;
    envelope = new Envelope(rig);
    hush = new Hush(rig);
    periodS = rig.loop().periodS();
    settlingS = SETTLING / rig.poleFrequency();
    reachM = SET_POINT_TRAVEL * rig.halfTravelM();
  }

  /** Whether the last command was the guest's. */
  public boolean guestDrove() {
    return drove;
  }

  /** Whether the last command stilled the dither for a turn, and so was not the host's own. */
  public boolean hushed() {
    return hushed;
  }

  /** The guest's share of all ticks spent balancing, but for those after a {@link #lower}. */
  public double guestShare() {
    return (double) guestTicks / Math.max(1, balancingTicks);
  }

  @Override
  public void reset(Start start, int retries) {
    super.reset(start, retries);
    envelope.clear();
    setPointM = 0;
    lowering = false;
    drove = false;
    penaltyS = 0;
    waitS = 0;
    takeBack();
  }

  @Override
  public double command(double positionM) {
    double hostN = super.command(positionM);
    drove = false;
    hushed = false;
    if (phase() != Phase.BALANCE || lowering) {
      takeBack();
      return hostN;
    }
    balancingTicks++;
    State estimate = estimate();
    envelope.observe(positionM);
    if (!lent) {
      waitS -= periodS;
      boolean hushing = steadyS >= settlingS && waitS <= 0;
      boolean steady =
          hushing ? envelope.allows(estimate, 0) : envelope.steady(estimate, setPointM);
      steadyS = steady ? steadyS + periodS : 0;
      if (!hushing || !steady || !hush.suits(estimate)) {
        hush.clear();
        return hostN;
      } else if (!hush.done(estimate) || Double.isNaN(positionM)) {
        hushed = true;
        return hush.force(estimate, envelope.pendingNs());
      }
    }
    double guestN = ask(positionM - setPointM);
    boolean answered = Double.isFinite(guestN);
    misses = answered ? 0 : misses + 1;
    turnS += periodS;
    if (misses >= MOST_MISSES || (answered && !envelope.allows(estimate, guestN))) {
      penaltyS =
          turnS >= GOOD_TURN_S ? 0 : Math.clamp(2 * penaltyS, FIRST_PENALTY_S, LONGEST_PENALTY_S);
      waitS = penaltyS;
      takeBack();
      return hostN;
    }
    drove = answered;
    guestTicks += answered ? 1 : 0;
    return answered ? guestN : hostN;
  }

  /** The guest's force, or NaN. Begins its turn if it has none. */
  private double ask(double positionM) {
    try {
      if (!lent) {
        lent = true;
        guest.reset(Start.UPRIGHT, 0);
      }
      double forceN = guest.command(positionM);
      if (guest.phase() == Phase.BALANCE) {
        return forceN;
      }
    } catch (RuntimeException e) {
      thrown = e;
    }
    misses = MOST_MISSES;
    return Double.NaN;
  }

  /** The last exception that the guest threw, which ended its turn; or null. */
  public @Nullable RuntimeException thrown() {
    return thrown;
  }

  private void takeBack() {
    lent = false;
    misses = 0;
    turnS = 0;
    steadyS = 0;
  }

  @Override
  public void applied(double forceN) {
    super.applied(forceN);
    envelope.applied(forceN);
    if (lent) {
      try {
        guest.applied(forceN);
      } catch (RuntimeException e) {
        thrown = e;
        takeBack();
        waitS = LONGEST_PENALTY_S;
      }
    }
  }

  /** The host makes the move, and lends the pole again once it has arrived. */
  @Override
  public void setPoint(double positionM) {
    super.setPoint(positionM);
    if (Double.isFinite(positionM) && Math.clamp(positionM, -reachM, reachM) != setPointM) {
      setPointM = Math.clamp(positionM, -reachM, reachM);
      takeBack();
    }
  }

  @Override
  public void lower() {
    lowering = true;
    super.lower();
  }
}
