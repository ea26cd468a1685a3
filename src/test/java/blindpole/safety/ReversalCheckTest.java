package blindpole.safety;

import static blindpole.safety.Bench.LIMITS;
import static blindpole.safety.Bench.RIG;
import static blindpole.safety.Bench.edge;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.rig.Phase;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On this rig a block is 4 ticks, full force over half the track 40 J, and a fall 12 J. */
class ReversalCheckTest {
  private static final double CLOSE = 1e-9;

  /** Between the cart's mass and the whole. */
  private static final double KG = Math.sqrt(0.8 * 2);

  /** A cart that is going one way. Speeds count along that way, and forces against it. */
  private static final class Leg {
    final Cart cart = new Cart(RIG, LIMITS);
    final ReversalCheck check;
    final int way;
    Phase phase = Phase.RECOVER;
    boolean reversed;

    Leg(RigSpec rig, int way) {
      check = new ReversalCheck(rig, Limits.of(rig), cart);
      this.way = way;
      cart.positionM = 0;
    }

    Leg() {
      this(RIG, -1);
    }

    /** One tick at this speed. Returns the force that is sent. */
    double tick(double speed, double askedN) {
      cart.speed = way * speed;
      reversed |= check.reversed();
      double sentN = check.probe(-way * askedN, phase);
      cart.sent(sentN);
      return -way * sentN;
    }

    /** One tick under a pull, in which the reading follows the force, or with -1 opposes it. */
    double pulled(double pullN, int sign, double askedN) {
      return tick(way * cart.speed + (pullN + sign * way * cart.actingN()) * 0.01 / KG, askedN);
    }

    /** The energy that it has taken when 10 N is first chopped, as it speeds up very gently. */
    double choppedAtJ() {
      double from = way * cart.speed;
      double workJ = 0;
      for (double speed = from; speed < 10; speed += 1e-3) {
        workJ += -way * cart.actingN() * (speed - 0.01) * 0.01;
        if (tick(speed, 10) != 10) {
          return workJ + 0.8 * (Math.pow(speed - 0.01, 2) - Math.pow(from - 0.01, 2)) / 2;
        }
      }
      return Double.NaN;
    }
  }

  private static int blockTicks(double stiffness, double rateHz) {
    RigSpec belted = RIG.withBelt(new RigSpec.Belt(stiffness, 0.2, 15));
    return new Response(belted.with(RigKey.RATE, rateHz)).blockTicks;
  }

  @Test
  void aSoftBeltIsChoppedMoreSlowly() {
    assertEquals(4, new Response(RIG).blockTicks);
    assertEquals(10, blockTicks(8000, 100));
    assertEquals(9, blockTicks(1e9, 420));
    assertEquals(2, blockTicks(1e9, 50));
  }

  @Test
  void aVoteWeighsTheSecondDifferenceOfThreeBlocks() {
    double[] weights = {0.3, 0.4, 0.3, 0, -0.6, -0.8, -0.6, 0, 0.3, 0.4, 0.3, 0};
    for (int before = 1; before < 14; before++) {
      Response response = new Response(RIG);
      IntStream.range(0, 11 + before).forEach(tick -> response.read(1, 0));
      for (int age = 0; age < weights.length; age++) {
        response.read(1 - 0.4 / KG, age == 0 ? 20 : 0);
        double sent = weights[age] / 2;
        double vote = 2 * -weights[age] * sent / (5 * sent * sent + 0.15 * 0.15) / 4;
        assertEquals(vote, response.vote(), CLOSE);
        assertEquals(Math.abs(sent), response.sharpness, CLOSE);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"-1, 1", "1, 1", "1, -1"})
  void theEncodersErrorAtSpeedNeverVotesAgainstIt(int way, int sign) {
    RigSpec rough = RIG.withRoughness(2);
    double fastest =
        edge(
            1,
            1e4,
            speed -> {
              Response response = new Response(rough);
              IntStream.range(0, 12).forEach(tick -> response.read(way * speed + 0.1, 0));
              response.read(way * speed, sign * 20);
              return response.vote() == 0;
            });
    // The slope is out by 0.004, and the chop's rate is π over 0.04 s.
    assertEquals(sign < 0 ? 1e4 : 1.4 * 40 / (4 * 0.004 * Math.PI / 0.04 * KG), fastest, 1e-6);
  }

  @ParameterizedTest
  @CsvSource({"CALM, 0.8", "RECOVER, 0.8", "STOP, 0.8", "SWING_UP, 6", "LOWER, 12"})
  void aCartMayTakeMoreEnergyWhileThePoleFollowsAPlan(Phase phase, double allowedJ) {
    Leg leg = new Leg();
    leg.phase = phase;
    leg.tick(0.3, 0);
    assertEquals(allowedJ + 0.03, leg.choppedAtJ(), 0.04);
  }

  @ParameterizedTest
  @CsvSource({"0.2, BALANCE, 6", "0.2, LOWER, 6", "2, BALANCE, 10"})
  void whatItMayTakeFollowsThePoleOrElseTheMotor(double poleKg, Phase phase, double allowedJ) {
    Leg leg = new Leg(RIG.with(RigKey.POLE_MASS, poleKg), 1);
    leg.phase = phase;
    leg.tick(0.3, 0);
    assertEquals(allowedJ + 0.03, leg.choppedAtJ(), 0.04);
  }

  /** A leg whose reading has answered a pulse that helps it, by {@code sign}, at that tick. */
  private static Leg afterAPulse(int atTick, double pulseN, int sign) {
    Leg leg = new Leg();
    leg.phase = Phase.BALANCE;
    leg.tick(1, 0);
    for (int tick = 1; tick < 40; tick++) {
      double askedN = tick >= atTick && tick < atTick + 4 ? -pulseN : 0.001;
      leg.pulled(0, sign, tick > 30 ? 0 : askedN);
    }
    return leg;
  }

  @Test
  void aSharpChangeOfForceIsHeardWithoutAChop() {
    assertEquals(24, afterAPulse(10, 20, 1).choppedAtJ(), 0.3);
    assertEquals(2, afterAPulse(10, 20, -1).choppedAtJ(), 0.3);
    assertEquals(6, afterAPulse(10, 5.9, 1).choppedAtJ(), 0.3);
  }

  /** What a leg may take once a blip of force, at that tick, has been answered backwards. */
  private static double afterABlip(int atTick, double blipN) {
    Leg leg = new Leg();
    leg.phase = Phase.BALANCE;
    leg.tick(blipN > 0 ? 0.01 : 2, 0);
    for (int tick = 2; tick < 40; tick++) {
      leg.pulled(0, -1, tick >= atTick && tick < atTick + 3 ? blipN : 0);
    }
    return leg.choppedAtJ();
  }

  @Test
  void nothingIsHeardInTheFirstTwoBlocksOfALegOrWithoutAForceAgainstIt() {
    assertEquals(6, afterABlip(4, 40), 0.3);
    assertEquals(2, afterABlip(5, 40), 0.3);
    assertEquals(6, afterABlip(15, -40), 0.3);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aCartThatHasSpedUpWithTheForceHasFollowedIt(int way) {
    for (double askedN : new double[] {-1, 0}) {
      for (double gain : new double[] {0.44, 0.46}) {
        Leg leg = new Leg(RIG, way);
        for (int tick = 0; tick < 30; tick++) {
          leg.tick(1 + gain * Math.clamp((tick - 5) / 10.0, 0, 1), askedN);
        }
        assertEquals(askedN < 0 && gain > 0.45 ? 24 : 1.1, leg.choppedAtJ(), 0.4);
      }
    }
    Leg doubted = afterAPulse(10, 20, -1);
    for (int tick = 0; tick < 20; tick++) {
      doubted.tick(-doubted.cart.speed + (tick < 15 ? 0.15 : 0), tick < 15 ? -1 : 0);
    }
    assertEquals(2, doubted.choppedAtJ(), 0.5);
  }

  @Test
  void whatWasHeardIsForgottenWhenTheCartTurns() {
    Leg leg = afterAPulse(10, 20, 1);
    leg.tick(0, 0);
    leg.tick(1, 0);
    assertEquals(6, leg.choppedAtJ(), 0.3);
  }

  /** The forces sent from the first tick, as the cart speeds up whatever they are. */
  private static double[] chopped(int way, double askedN, int ticks) {
    Leg leg = new Leg(RIG, way);
    return IntStream.range(0, ticks).mapToDouble(i -> leg.tick(2 + 0.01 * i, askedN)).toArray();
  }

  @ParameterizedTest
  @CsvSource({"1, 8.01, -1.99, 18.01", "-1, 15, 0, 30", "1, 30, 0, 40"})
  void theChopWaitsForTheTurnOfTheForceAndKeepsItsMeanIfItCan(
      int way, double askedN, double lowN, double highN) {
    double[] sentN = chopped(way, askedN, 41);
    for (int tick = 0; tick < 40; tick++) {
      assertEquals(tick < 8 ? askedN : tick / 4 % 2 == 0 ? lowN : highN, sentN[tick], CLOSE);
    }
  }

  @Test
  void aChopThatShowsNothingEndsAfterEightBlocks() {
    Leg leg = new Leg();
    double[] sentN =
        IntStream.range(0, 42).mapToDouble(i -> leg.tick(2 + 0.01 * i, i < 9 ? 15 : 1)).toArray();
    assertArrayEquals(new double[] {30, 1}, new double[] {sentN[39], sentN[40]});
    assertFalse(leg.reversed);
  }

  @Test
  void neitherAWeakForceNorASlowingCartIsChopped() {
    assertEquals(7.99, chopped(1, 7.99, 9)[8]);
    assertEquals(-2, chopped(1, 8, 9)[8]);
    Leg leg = new Leg();
    for (int tick = 0; tick < 100; tick++) {
      assertEquals(30, leg.tick(5, 30));
    }
  }

  @Test
  void aStretchEndsWhenTheCartSlowsByATenth() {
    double dip =
        edge(
            0,
            1,
            speed -> {
              Leg leg = new Leg();
              for (int tick = 0; tick < 20; tick++) {
                leg.tick(tick < 4 ? 0.5 : 1.01, 7);
              }
              leg.tick(speed, 7);
              return leg.tick(speed, 10) != 10;
            });
    assertEquals(0.91, dip, CLOSE);
  }

  /** At which tick of the chop the verdict comes; 0 if none does. */
  private static int verdictAt(int way, double pullN, int sign) {
    Leg leg = new Leg(RIG, way);
    leg.tick(2, 0);
    for (int tick = 0; leg.pulled(sign > 0 ? 25 : 0, sign, 15) == 15; tick++) {
      if (tick == 100) {
        return -1;
      }
    }
    for (int tick = 1; tick < 30; tick++) {
      leg.pulled(pullN, sign, 15);
      if (leg.reversed) {
        return tick;
      }
    }
    return 0;
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aReadingThatOpposesTheChopIsReversedUnlessTheCartIsBeingBraked(int way) {
    assertEquals(10, verdictAt(way, 0, -1));
    assertTrue(verdictAt(way, 25, 1) <= 0);
    assertTrue(verdictAt(way, -30, -1) > 0);
    assertEquals(0, verdictAt(way, -36, -1));
  }

  @Test
  void aCartThatOnlyASpinningPoleCouldHaveFlungIsNeverReversed() {
    double gain =
        edge(
            0,
            100,
            speed -> {
              Leg leg = new Leg();
              leg.tick(1, 0);
              leg.tick(1, 0);
              leg.tick(1 + speed, 0);
              leg.tick(1, 0);
              IntStream.range(0, 60).forEach(tick -> leg.pulled(0, -1, 15));
              return !leg.reversed;
            });
    assertEquals((40 + LIMITS.poleN()) / 0.6 * (2 + 4) * 0.01, gain, CLOSE);
  }

  @Test
  void aReadingThatFollowsTheChopEndsItAtOnce() {
    Leg leg = new Leg();
    leg.tick(1, 0);
    int choppedTicks = 0;
    for (int tick = 0; tick < 50; tick++) {
      double askedN = Math.min(0.7 * tick, 14);
      choppedTicks += leg.pulled(17, 1, askedN) == askedN ? 0 : 1;
    }
    assertEquals(6, choppedTicks, 1);
  }
}
