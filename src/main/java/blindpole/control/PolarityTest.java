package blindpole.control;

import blindpole.rig.Fault;
import blindpole.rig.RigSpec;
import org.jspecify.annotations.Nullable;

/**
 * Sees whether the reading follows the force, with taps that move the cart by a few millimetres.
 *
 * <p>A motor that starts from rest does work, so it moves the way that it pushes, whatever the
 * belt, the friction and the cogging. Only that can show a reversal, and only on a cart that has
 * been still for so long that the pole cannot be what moves it. A cart that the pole does move gets
 * a {@link Shake}, which can pass the test but not fail it.
 */
final class PolarityTest {
  /** A tap is one push, and once that has been answered, another that stops the cart. */
  private static final double PUSH_S = 0.04;

  /** The answer is waited for this much longer, in case the loop's delay is not the file's. */
  private static final double LATEST_S = 0.06;

  /** A cart creeps a little in that time, so a late answer must be this many times as large. */
  private static final double LATE_ANSWER = 3;

  /** What the first tap has left over the friction, m/s². */
  private static final double ACCELERATION = 1.5;

  private static final double HARDER = 1.5;

  /** A smaller answer could be noise that the rig file does not know of, m. */
  private static final double LEAST_M = 0.0004;

  /** How long the cart must be still before a first tap, and how far it may drift unshaken. */
  private static final double STILL_S = 0.08;

  private static final double RESTLESS_M = 0.01;

  /** A cart that goes this far after a tap was moved by the pole, and its answer is void. */
  private static final double THROWN_M = 0.05;

  private final Shake shake;
  private final double maxN;
  private final double firstN;
  private final double leastM;
  private final int pushTicks;
  private final int dueTicks;
  private final int latestTicks;
  private final int stillTicks;
  private final int halfSwingTicks;
  private double forceN;
  private int way;
  private int unanswered;

  /** The answers against the force so far. */
  private double doubt;

  private boolean passed;
  private boolean restless;
  private @Nullable Fault fault;

  /** Ticks since the tap began, or negative between taps. */
  private int tapTick;

  /** The ticks for which the cart has been braked after an answer against the force. */
  private int brakedTicks;

  private int restTicks;
  private double restM;
  private boolean opposed;
  private double watchedFromM;
  private double originM;

  PolarityTest(RigSpec rig, double maxN, double noiseM) {
    this.maxN = maxN;
    RigSpec.Loop loop = rig.loop();
    RigSpec.Cart cart = rig.cart();
    double frictionN = cart.stictionRatio() * cart.coulombN() + rig.drive().deadBandN();
    firstN = Math.min(maxN, frictionN + ACCELERATION * cart.massKg());
    leastM = LEAST_M + rig.encoder().metresPerCount() + 6 * noiseM;
    pushTicks = Math.max(2, loop.ticks(PUSH_S));
    dueTicks = pushTicks + loop.ticks(rig.totalDelayS());
    latestTicks = dueTicks + loop.ticks(LATEST_S);
    stillTicks = Math.max(3, loop.ticks(STILL_S));
    halfSwingTicks = loop.ticks(Math.PI / rig.poleFrequency());
    shake = new Shake(rig, maxN, leastM);
    restart();
  }

  void restart() {
    forceN = firstN;
    way = -1;
    unanswered = 0;
    doubt = 0;
    shake.clear();
    passed = false;
    watch(Double.NaN);
  }

  private void watch(double positionM) {
    tapTick = -1;
    restTicks = 0;
    restM = positionM;
    watchedFromM = positionM;
  }

  double command(double positionM) {
    if (shake.running()) {
      double shakeN = shake.command(positionM);
      passed = shake.follows();
      doubt = shake.opposes() ? 1 : 0;
      watch(positionM);
      return shakeN;
    } else if (tapTick >= 0) {
      return tap(positionM);
    } else if (Double.isNaN(restM)) {
      originM = positionM;
      watch(positionM);
    } else if (Math.abs(positionM - restM) > leastM) {
      restM = positionM;
      restTicks = 0;
    }
    if (++restTicks > (doubt > 0 ? halfSwingTicks : stillTicks)) {
      aim(positionM - originM);
      tapTick = 0;
      brakedTicks = 0;
      restM = positionM;
    } else if (!shake.opposes()
        && Math.abs(positionM - watchedFromM) > (doubt > 0 ? THROWN_M : RESTLESS_M)) {
      restless = true;
      shake.start();
    }
    return 0;
  }

  /** Taps must not add up, so once it seems reversed they go the way that would take it back. */
  private void aim(double strayM) {
    if (doubt > 0 && unanswered == 0 && Math.abs(strayM) > RESTLESS_M / 2) {
      way = strayM > 0 ? 1 : -1;
    }
  }

  private double tap(double positionM) {
    int tick = tapTick++;
    if (tick < dueTicks) {
      return tick < pushTicks ? way * forceN : 0;
    } else if (brakedTicks == 0) {
      double answerM = way * (positionM - restM);
      double plainM = tick == dueTicks ? leastM : LATE_ANSWER * leastM;
      passed = answerM > plainM;
      opposed = answerM < -plainM;
    }
    if (opposed && brakedTicks++ < pushTicks) {
      return -way * forceN;
    } else if (opposed || (tick >= latestTicks && !passed)) {
      judge();
      watch(positionM);
    }
    return 0;
  }

  private void judge() {
    // The other way next, in case the cart is against an end stop.
    way = -way;
    if (opposed) {
      // A late answer counts half: a cart that only friction holds may have given way to the pole.
      doubt += tapTick == dueTicks + pushTicks + 1 ? 1 : 0.5;
      fault = doubt >= 2 ? Fault.REVERSED : null;
    } else if (forceN < maxN) {
      forceN = Math.min(maxN, HARDER * forceN);
    } else if (++unanswered == 2) {
      fault = Fault.FROZEN;
    }
  }

  /** Whether the cart has been seen to move by itself. */
  boolean restless() {
    return restless;
  }

  boolean passed() {
    return passed;
  }

  @Nullable Fault fault() {
    return fault;
  }
}
