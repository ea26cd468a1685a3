package blindpole.safety;

import static blindpole.safety.Bench.COUNT_M;
import static blindpole.safety.Bench.LIMITS;
import static blindpole.safety.Bench.MAX_N;
import static blindpole.safety.Bench.RIG;
import static blindpole.safety.Bench.edge;
import static blindpole.safety.Bench.reading;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import blindpole.rig.Flaw;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each threshold of the gate, against the same sum done by hand. */
class ChecksTest {
  private static final double CLOSE = 1e-9;
  private static final double BREAKAWAY_N = 0.5 + (4.5 + 0.25 + 0.1) / 0.875;
  private static final double POLE_N = 3.05 * 0.3 * 2.5 * 10;
  private static final double FELT_KG = 2.5 / 0.875;
  private static final long NOW_NANOS = 1_010_000_000;

  /** A cart that was read at 1 s and at 1.01 s. */
  private static Cart cart(RigSpec rig, double positionM, double speed) {
    Cart cart = new Cart(rig, Limits.of(rig));
    cart.read(reading(1, positionM - 0.01 * speed));
    cart.read(reading(1.01, positionM));
    return cart;
  }

  private static Brake brake(Cart cart) {
    Brake brake = new Brake(RIG, LIMITS, cart);
    brake.track(3, 0.8);
    return brake;
  }

  @Test
  void limitsAreTheWorstOfTheSpread() {
    assertEquals(0.017, LIMITS.latencyS(), CLOSE);
    assertEquals(0.6, LIMITS.lightKg(), CLOSE);
    assertEquals(2.5, LIMITS.heavyKg(), CLOSE);
    assertEquals(0.875, LIMITS.weakestGain(), CLOSE);
    assertEquals(BREAKAWAY_N, LIMITS.breakawayN(), CLOSE);
    assertEquals(POLE_N, LIMITS.poleN(), CLOSE);
    assertEquals(BREAKAWAY_N + 2.5 * 1.8, LIMITS.homingN(), CLOSE);
    assertEquals(3, LIMITS.dragNsPerM(), CLOSE);
    assertEquals(40, LIMITS.trackJ(), CLOSE);
    assertEquals(12, LIMITS.fallJ(), CLOSE);
    assertEquals(45 + 12 * 1.25 * 1.125, LIMITS.endStopJ(), CLOSE);
  }

  @Test
  void aRoughRigHomesHarderAndReadsLessSurely() {
    RigSpec rough = RIG.with(new RigSpec.Encoder(COUNT_M, 0.001, 0)).withRoughness(2);
    double roughN = (Flaw.COGGING.most(rough) + Flaw.RAIL.most(rough) * 4.5) / 0.875;
    Limits limits = Limits.of(rough);
    assertEquals(LIMITS.homingN() + roughN + Flaw.DEAD_BAND.most(rough), limits.homingN(), CLOSE);
    assertEquals(0.001 + Flaw.ENCODER_NOISE.most(rough), limits.noiseM(), CLOSE);
  }

  @Test
  void backEmfLimitsWhatAnEndStopMustTake() {
    Limits dragged = Limits.of(RIG.with(RigKey.BACK_EMF, 15));
    assertEquals(LIMITS.endStopJ() + 22.5, Limits.of(RIG.with(RigKey.TRAVEL, 3)).endStopJ(), CLOSE);
    assertEquals(2.5 * 3 * 3 / 2 + 12 * 1.25 * 1.125, dragged.endStopJ(), CLOSE);
  }

  @Test
  void aJumpIsBeyondWhatForceTimingAndNoiseExplain() {
    Cart cart = cart(RIG.with(new RigSpec.Encoder(COUNT_M, 0.001, 0.002)), -0.5, -1.5);
    double noiseM = COUNT_M + 7 * (0.001 + 0.002 * 0.5);
    double spinM = 0.6 * 0.025 * 0.025 / 0.6;
    double allowedM =
        0.02 + spinM + 1.5 * 0.03 + (MAX_N + POLE_N) / 0.6 * 0.02 * 0.03 / 2 + 3 * noiseM;
    assertEquals(-0.53 + allowedM, edge(-0.53, 1, x -> cart.jumps(reading(1.03, x))), CLOSE);
    assertEquals(-0.53 - allowedM, edge(-0.53, -1, x -> cart.jumps(reading(1.03, x))), CLOSE);
  }

  @Test
  void aSpinningPoleMovesTheCartNoFurtherThanAboutTheirCentreOfMass() {
    RigSpec straw = RIG.with(new RigSpec.Pole(0.002, 0.5, 0.001, 0));
    Cart cart = cart(straw, 0, 1);
    double reachM = (MAX_N + Limits.of(straw).poleN()) / 0.6 * 0.005 * 0.015 / 2;
    assertEquals(
        0.005 + 0.02 + 4 * 0.001 / 0.802 + 0.01 + reachM + 3 * COUNT_M,
        edge(0, 1, x -> cart.jumps(reading(1.015, x))),
        CLOSE);
  }

  @Test
  void aSoftBeltWidensWhatIsNoJump() {
    Cart rigid = cart(RIG, 0, 0);
    Cart soft = cart(RIG.withBelt(new RigSpec.Belt(8000, 0.2, 15)), 0, 0);
    assertEquals(
        edge(0, 1, x -> rigid.jumps(reading(1.02, x))) + 0.02,
        edge(0, 1, x -> soft.jumps(reading(1.02, x))),
        CLOSE);
  }

  @Test
  void readingsCloseTogetherDoNotChangeTheSpeed() {
    Cart cart = cart(RIG, 0.1, 2);
    cart.read(reading(1.0149, 0.1));
    assertEquals(2, cart.speed, CLOSE);
    cart.read(reading(1.0199, 0.105));
    assertEquals(1, cart.speed, CLOSE);
  }

  /** How far out a cart at 1.5 m/s is braked, with 0.3 N s on its way and 10 N asked for. */
  private static double brakingFromM(int end, int ticksAtThatSpeed) {
    return edge(
        0,
        0.8,
        outM -> {
          Cart cart = cart(RIG, 3 + end * outM, end * 1.5);
          Brake brake = brake(cart);
          for (int tick = 0; tick < ticksAtThatSpeed; tick++) {
            brake.sent(end * 2);
          }
          for (double forceN : new double[] {35, 10, 20}) {
            cart.sent(end * forceN);
          }
          return brake.limit(end * 10, NOW_NANOS) != end * 10;
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void brakingStartsAtTheStoppingDistanceOfTheCartOrOfTheWhole(int end) {
    double speed = 1.5 + 0.3 / FELT_KG - 0.01;
    double roomM = 0.93 * 0.8 + COUNT_M - speed * 0.027;
    double next = speed + 0.1 / FELT_KG;
    assertEquals(roomM - 0.8 * next * next / (2 * 39.5), brakingFromM(end, 0), CLOSE);
    assertEquals(roomM - FELT_KG * next * next / (2 * 39.5), brakingFromM(end, 1000), CLOSE);
    double halfSwingS = Math.PI / Math.sqrt(10);
    double settled = 1.5 + 2 / 2.0 * halfSwingS;
    double centre = settled * (1 - Math.pow(1 - 0.01 / halfSwingS, 30)) + 0.1 / FELT_KG;
    centre += 0.3 * (next - centre);
    assertEquals(roomM - FELT_KG * centre * centre / (2 * 39.5), brakingFromM(end, 30), CLOSE);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void itBrakesJustHardEnoughAndNeverWeakensTheControllersBraking(int end) {
    assertEquals(-end * MAX_N, brake(cart(RIG, 3 + end * 0.71, end * 2)).limit(0, NOW_NANOS));
    Brake near = brake(cart(RIG, 3 + end * 0.72, end * 0.41));
    double neededN = 0.8 * 0.08 / (0.744 - 0.72 + COUNT_M - 0.4 * 0.027) + 0.5;
    assertEquals(neededN, -end * near.limit(end * 300, NOW_NANOS), CLOSE);
    Brake past = brake(cart(RIG, 3 + end * 0.78, end * 0.11));
    assertEquals(0.8 * 0.005 / 0.01 + 0.5, -end * past.limit(0, NOW_NANOS), CLOSE);
    assertEquals(-end * 9, past.limit(-end * 9, NOW_NANOS));
    past.sent(end * 100);
    assertEquals(FELT_KG * 0.005 / 0.01 + 0.5, -end * past.limit(0, NOW_NANOS), CLOSE);
  }

  @Test
  void aCartWhoseReadingHasFrozenIsTakenToCoastOn() {
    Cart cart = cart(RIG, 3.6, 1.01);
    cart.read(reading(1.02, 3.6));
    double stopM = 0.027 + 0.8 / (2 * 39.5);
    double brakesAtS = edge(1, 2, s -> brake(cart).limit(0, Math.round(s * 1e9)) < 0);
    assertEquals(1.01 + 0.744 - 0.6 + COUNT_M - stopM, brakesAtS, 1e-6);
    assertEquals(0, brake(cart(RIG, 3, 1)).limit(0, 100 * NOW_NANOS), 0);
  }

  @Test
  void anUnansweredForceIsFollowedByANudgeEachWay() {
    double nudgeN = BREAKAWAY_N + 4 * 2.5 * COUNT_M / 0.0004;
    assertArrayEquals(
        new double[] {-1, -1, -1, -1, -1, -nudgeN, -nudgeN, 2 * nudgeN, 2 * nudgeN, 0, 0},
        probed(RIG.with(driveOf(30, 0.002)), -1, 11),
        CLOSE);
    assertArrayEquals(
        new double[] {-9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, 20, 20, 20, 20, 0},
        probed(RIG.with(driveOf(60, 0.01)).with(new RigSpec.Loop(100, 0.032, 0, 0)), -9, 16),
        CLOSE);
  }

  private static RigSpec.Drive driveOf(double maxN, double lagS) {
    return new RigSpec.Drive(RigSpec.DriveKind.FORCE, maxN, 20, lagS, 0.5, 0, 0.1, 0.002);
  }

  private static double[] probed(RigSpec rig, double askedN, int ticks) {
    FrozenCheck check = FrozenCheck.ofCount(rig, Limits.of(rig));
    return IntStream.range(0, ticks).mapToDouble(tick -> check.probe(askedN)).toArray();
  }

  private static double unansweredNs(double delayS) {
    RigSpec rig = RIG.with(new RigSpec.Loop(100, delayS, 0, 0));
    return 0.01 * edge(0, 1e4, n -> FrozenCheck.ofCount(rig, Limits.of(rig)).frozen(n, true));
  }

  @Test
  void whatMayGoUnansweredFollowsTheMassOrALongDelay() {
    assertEquals(0.8 * 2, unansweredNs(0), CLOSE);
    assertFalse(FrozenCheck.ofCount(RIG, LIMITS).frozen(160, true));
    assertEquals(MAX_N * 0.08, unansweredNs(0.05), CLOSE);
  }

  private static double widestNoiseM(double deviationM) {
    RigSpec rig = RIG.with(new RigSpec.Encoder(COUNT_M, deviationM, 0));
    return edge(
        0,
        1,
        movedM -> {
          FrozenCheck check = FrozenCheck.ofNoise(rig, Limits.of(rig));
          check.read(2);
          for (int tick = 0; tick < 5; tick++) {
            check.frozen(check.probe(30), true);
          }
          check.read(2 - movedM);
          return check.probe(30) == 30;
        });
  }

  @Test
  void aReadingWithinItsNoiseIsNoAnswer() {
    assertEquals(0.0005, widestNoiseM(0), CLOSE);
    assertEquals(0.001, widestNoiseM(0.0001), CLOSE);
    assertEquals(0.0015, widestNoiseM(0.01), CLOSE);
  }

  @Test
  void withinTheNoiseOnlyANetPushIsFollowedByNudges() {
    FrozenCheck check = FrozenCheck.ofNoise(RIG, LIMITS);
    for (int tick = 0; tick < 1000; tick++) {
      double shakeN = tick % 2 == 0 ? 30 : -30;
      assertEquals(shakeN, check.probe(shakeN));
      assertFalse(check.frozen(shakeN, true));
    }
    double[] forcesN = new double[30];
    int ticks = 0;
    for (boolean frozen = false; !frozen; ticks++) {
      forcesN[ticks] = check.probe(-3);
      frozen = check.frozen(forcesN[ticks], true);
    }
    // 0.5 N s gives the 2 kg a quarter of a metre a second.
    double nudgeN = BREAKAWAY_N + 4 * 2.5 * 0.0006 / 0.0025;
    assertEquals(30, ticks);
    assertArrayEquals(new double[] {-3, -nudgeN}, Arrays.copyOfRange(forcesN, 16, 18), CLOSE);
    assertArrayEquals(
        new double[] {-nudgeN, 2 * nudgeN}, Arrays.copyOfRange(forcesN, 21, 23), CLOSE);
  }

  /** At which of these ticks, from 1, a controller is found to defy the brake; else 0. */
  private static int defiesTheBrakeAt(double wantedN, double brakedN, IntPredicate braking) {
    RunawayCheck check = new RunawayCheck(RIG, LIMITS, cart(RIG, 0, 0));
    return IntStream.range(1, 1000)
        .filter(tick -> check.runaway(wantedN, braking.test(tick) ? brakedN : wantedN, false))
        .findFirst()
        .orElse(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void pushingAgainstTheBrakeIsForgivenOnlySlowly(int end) {
    assertEquals(8, defiesTheBrakeAt(end * 2, -end * 9, tick -> true));
    assertEquals(508, defiesTheBrakeAt(end * 2, -end * 9, tick -> tick > 500));
    assertEquals(50, defiesTheBrakeAt(end * 2, -end * 9, tick -> tick <= 5 || tick > 45));
    assertEquals(0, defiesTheBrakeAt(-end * 2, -end * 9, tick -> true));
    assertEquals(0, defiesTheBrakeAt(0, -end * 9, tick -> true));
    RigSpec slow = RIG.with(RigKey.RATE, 1 / 0.075);
    assertFalse(new RunawayCheck(slow, LIMITS, cart(RIG, 0, 0)).runaway(end, -end, false));
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void whileCalmingAControllerMayDoLittleWorkBeyondFriction(int way) {
    Limits longer = Limits.of(RIG.with(RigKey.TRAVEL, 3));
    DoubleFunction<Boolean> pumps =
        forceN -> {
          RunawayCheck check = new RunawayCheck(RIG, longer, cart(RIG, 0, way * 2));
          check.runaway(way * 300, way * 300, true);
          assertFalse(check.runaway(way * 1e4, way * 1e4, false));
          check.runaway(-way * 1e4, -way * 1e4, true);
          return IntStream.range(0, 50)
              .anyMatch(tick -> check.runaway(way * forceN, way * forceN, true));
        };
    // A fifth of 40 N over 1.5 m, with a memory of 80 ticks.
    double watts = 12 / 0.8 / (1 - Math.pow(1 - 1 / 80.0, 50));
    assertEquals(BREAKAWAY_N + 3 * 2 + watts / 2, edge(0, 100, pumps::apply), CLOSE);
  }

  @Test
  void aControllerIsWarnedBeforeItRunsAway() {
    RunawayCheck check = new RunawayCheck(RIG, LIMITS, cart(RIG, 0, 1));
    for (int tick = 1; tick < 8; tick++) {
      assertFalse(check.runaway(2, -9, false));
      assertEquals(tick == 7, check.lastChance());
    }
    check.runaway(2, 2, false);
    assertFalse(check.lastChance());
    RunawayCheck slow = new RunawayCheck(RIG.with(RigKey.RATE, 2 / 0.075), LIMITS, cart(RIG, 0, 0));
    slow.runaway(2, -9, false);
    assertFalse(slow.lastChance());
    double warnedN =
        edge(
            0,
            1000,
            forceN -> {
              RunawayCheck fresh = new RunawayCheck(RIG, LIMITS, cart(RIG, 0, 1));
              fresh.runaway(forceN, forceN, true);
              return fresh.lastChance();
            });
    // Most of this pole's fall is more than a fifth of the motor's work.
    assertEquals(BREAKAWAY_N + 3 + 0.7 * 0.7 * 12 / 0.01, warnedN, CLOSE);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void aForceRetrievesTheCartFromTheOuterHalf(int end) {
    assertEquals(0.4, edge(0, 1, m -> brake(cart(RIG, 3 + end * m, 0)).retrieves(-2 * end)), CLOSE);
    assertFalse(brake(cart(RIG, 3 + end * 0.7, 0)).retrieves(end));
    Brake halfway = new Brake(RIG, LIMITS, cart(RIG, end * 0.5, 0));
    halfway.track(0, 1);
    assertFalse(halfway.retrieves(-end));
  }
}
