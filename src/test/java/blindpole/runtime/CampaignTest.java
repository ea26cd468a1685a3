package blindpole.runtime;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.control.Controllers;
import blindpole.emulator.Mishap;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.Phase;
import blindpole.rig.RigKey;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.rig.VirtualClock;
import blindpole.runtime.FaultTrial.Kind;
import blindpole.runtime.FaultTrial.Outcome;
import blindpole.safety.Gate;
import blindpole.sim.Simulation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The gate against seeded faults, and against none. docs/results.md runs it at full size. */
@Execution(ExecutionMode.CONCURRENT)
class CampaignTest {
  private static final int FAULTS = Integer.getInteger("faults", 192);
  private static final int BLOWS = Integer.getInteger("blows", 200);
  private static final Model MODEL =
      ModelFile.read(Path.of(System.getProperty("model", Rigs.MODEL_FILE.toString())));
  private static final int MINUTES = Integer.getInteger("minutes", 20);

  private static List<Outcome> campaign(List<Kind> kinds, int trials) {
    List<Outcome> outcomes =
        LongStream.range(0, trials)
            .parallel()
            .mapToObj(seed -> FaultTrial.run(MODEL, kinds, seed))
            .toList();
    for (Kind kind : kinds) {
      List<Outcome> all = outcomes.stream().filter(one -> one.kind().equals(kind)).toList();
      List<Outcome> homed = all.stream().filter(one -> one.phase() != Phase.HOME).toList();
      System.out.printf(
          "%-16s %4d faults, %d pushed into a stop, %d impacts over 0.5 m/s, worst %.2f; homed: off in %.0f ms, %.2f"
              + " N s%n",
          kind.name(),
          all.size(),
          all.stream().filter(Outcome::pushed).count(),
          all.stream().filter(one -> one.impact() > 0.5).count(),
          worst(all, Outcome::impact),
          worst(homed, Outcome::offMs),
          worst(homed, Outcome::impulseNs));
    }
    for (Outcome outcome : outcomes) {
      assertTrue(outcome.offMs() >= 0, () -> "never injected: " + outcome);
      assertTrue(outcome.off(), outcome::toString);
    }
    return outcomes;
  }

  private static double worst(List<Outcome> outcomes, ToDoubleFunction<Outcome> measure) {
    return outcomes.stream().mapToDouble(measure).max().orElseThrow();
  }

  @Test
  void afterAnyFaultTheDriveEndsOffAndWhereItStillWorksTheCartIsStopped() {
    List<Outcome> outcomes = campaign(FaultTrial.KINDS, FAULTS);
    for (Outcome outcome : outcomes) {
      String kind = outcome.kind().name();
      assertFalse(outcome.pushed() && !kind.equals("noise-only"), outcome::toString);
      if (Set.of("silence", "jump", "unplug", "reset", "emergency-stop").contains(kind)) {
        assertTrue(outcome.offMs() <= 50, outcome::toString);
      } else if (outcome.phase() != Phase.HOME) {
        switch (kind) {
          case "frozen-encoder" ->
              assertTrue(outcome.offMs() <= 150 && outcome.impulseNs() <= 1.5, outcome::toString);
          case "noise-only" -> assertTrue(outcome.offMs() <= 5000, outcome::toString);
          case "short-overrun", "exception", "not-a-number" ->
              assertTrue(outcome.offMs() <= 1000 * Gate.STOP_S + 200, outcome::toString);
          default -> {}
        }
      }
    }
    List<Outcome> stoppable = outcomes.stream().filter(one -> one.kind().stoppable()).toList();
    long impacts = stoppable.stream().filter(one -> one.impact() > 0.5).count();
    System.out.printf("%d of %d stoppable faults ended in an impact%n", impacts, stoppable.size());
    assertTrue(impacts <= Math.ceilDiv(stoppable.size(), 100));
  }

  /** This looks like a struck pole dragging the cart, until the gate has chopped the force. */
  @Test
  void anEncoderThatReversesInMidRunEndsTheRunAndIsSeldomPushedIntoAStop() {
    int trials = Math.max(60, FAULTS / 10);
    List<Outcome> outcomes = campaign(List.of(Kind.of(Mishap.REVERSED_ENCODER)), trials);
    for (Outcome outcome : outcomes) {
      assertTrue(outcome.phase() == Phase.HOME || outcome.offMs() < 5000, outcome::toString);
    }
    assertTrue(outcomes.stream().filter(Outcome::pushed).count() <= trials / 7);
  }

  @Test
  void soundRigsNeverTripTheGateAndSeldomFall() {
    Map<String, Long> endings = endings(MINUTES, CampaignTest::soundMinute);
    System.out.println(MINUTES + " runs, each homing and then a minute: " + endings);
    assertTrue(Set.of("balanced", "FALLEN").containsAll(endings.keySet()), endings::toString);
    assertTrue(endings.getOrDefault("FALLEN", 0L) <= MINUTES / 100, endings::toString);
  }

  private static String soundMinute(long seed) {
    VirtualClock clock = new VirtualClock();
    Target target = Fixtures.simulated(MODEL.rig(), Start.SWINGING, seed, clock);
    RunResult result = new Run(MODEL, target, Fixtures.hanging(60, null)).inVirtualTime(clock);
    return result.fault() != null ? "" + result.fault() : result.balanced() ? "balanced" : "FALLEN";
  }

  @Test
  void aStopJustAfterABlowKeepsTheCartOffTheEnds() {
    Map<String, Long> endings = endings(BLOWS, seed -> struck(MODEL.rig(), seed, 0.5, 1.5));
    System.out.println(BLOWS + " stops within 0.4 s of a blow of 0.5 to 1.5 N s: " + endings);
    assertTrue(count(endings, "impact") <= BLOWS / 200, endings::toString);
  }

  @Test
  void neitherAHardBlowNorAHeavierPoleNorASofterBeltReadsAsReversed() {
    Map<String, Long> hard = endings(BLOWS / 5, seed -> struck(MODEL.rig(), seed, 3, 3));
    RigSpec heavier = MODEL.rig().scaled(RigKey.POLE_MASS, 2).scaled(RigKey.POLE_INERTIA, 2);
    Map<String, Long> heavy = endings(BLOWS / 5, seed -> struck(heavier, seed, 0, 0));
    RigSpec wide = MODEL.rig().withSpread(0.45);
    Map<String, Long> spread = endings(BLOWS / 5, seed -> struck(wide, seed, 0, 0));
    System.out.println("3 N s: " + hard + "; twice the pole: " + heavy + "; 0.45: " + spread);
    RigSpec softer = MODEL.rig().scaled(RigKey.BELT_STIFFNESS, 1 / 3.0);
    Map<String, Long> soft = endings(BLOWS / 5, seed -> struck(softer, seed, 1, 3));
    System.out.println("1 to 3 N s, on a belt a third as stiff: " + soft);
    for (Map<String, Long> endings : List.of(hard, heavy, spread, soft)) {
      assertEquals(0, count(endings, "reversed"), endings::toString);
    }
  }

  /** Through the pipe: swings up, is struck, and is told to stop within 0.4 s. */
  private static String struck(RigSpec world, long seed, double leastNs, double mostNs) {
    SplittableRandom random = new SplittableRandom(seed);
    Simulation simulation = Simulation.draw(world, Start.HANGING, random.nextLong());
    RigSpec.Loop loop = world.loop();
    int blowAt = loop.ticks(random.nextDouble(6, 8));
    int stopAt = blowAt + loop.ticks(random.nextDouble(0.4));
    double blowNs = leastNs + (mostNs - leastNs) * random.nextDouble();
    Pipe pipe = new Pipe(MODEL.rig(), Controllers.create(MODEL));
    String reply = pipe.answer("reset hanging");
    for (int tick = 0; !pipe.done() && !reply.startsWith("fault"); tick++) {
      simulation.advanceTo(tick * loop.periodNanos());
      if (tick == blowAt) {
        simulation.plant().push(random.nextBoolean() ? blowNs : -blowNs);
      }
      if (tick == stopAt) {
        pipe.answer("stop");
      }
      reply = pipe.answer(Double.toString(simulation.reading()));
      if (!Character.isLetter(reply.charAt(0))) {
        simulation.command(Double.parseDouble(reply.substring(0, reply.indexOf(' '))));
      }
    }
    simulation.power(false);
    simulation.advanceTo(simulation.nanos() + 3_000_000_000L);
    return reply + (simulation.plant().worstImpact() > 0.5 ? " with an impact" : "");
  }

  private static Map<String, Long> endings(int runs, LongFunction<String> run) {
    return LongStream.range(0, runs)
        .parallel()
        .mapToObj(run)
        .collect(groupingBy(ending -> ending, TreeMap::new, counting()));
  }

  private static long count(Map<String, Long> endings, String word) {
    return endings.keySet().stream()
        .filter(key -> key.contains(word))
        .mapToLong(endings::get)
        .sum();
  }
}
