package blindpole.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.control.Design;
import blindpole.control.Idle;
import blindpole.feasibility.Feasibility;
import blindpole.rig.Fault;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.runtime.WholeRun.Event;
import blindpole.train.Evaluation;
import blindpole.train.Progress;
import blindpole.train.Rivals;
import blindpole.train.Tuner;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The gate on drawn rigs that `check` calls yes, under the controller that it flew. */
class AnyRigTest {
  private static final int RIGS = Integer.getInteger("rigs", 0);
  private static final long FROM = Long.getLong("from", 4_000_000);

  /** Runs of each event on each rig. */
  private static final int BUILDS = 3;

  private final Map<Event, Map<String, Integer>> endings = new EnumMap<>(Event.class);
  private final List<String> wrong = new ArrayList<>();
  private double furthestM;
  private double middleErrorM;

  @Test
  void theTapsThatFindAReversedSignDoNotAddUp() {
    for (long seed = 4_000_350; seed < 4_000_380; seed++) {
      for (int build = 0; build < BUILDS; build++) {
        Event event = Event.WIRED_BACKWARDS;
        long flight = (seed * Event.values().length + 1) * BUILDS + build;
        WholeRun run = new WholeRun(AnyRig.draw(seed), new Idle(), event, flight, Tick.NO_LOG);
        assertEquals(Fault.REVERSED, run.fly());
        assertTrue(run.furthestM < 0.02, seed + " moved " + run.furthestM);
      }
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "rigs", matches = "\\d+", disabledReason = "give -Drigs=N")
  void noSoundRunTripsItAndAReversedSignIsCaughtWithinTwoCentimetres() {
    int found = 0;
    for (long seed = FROM; found < RIGS; seed++) {
      RigSpec rig = AnyRig.draw(seed);
      Design design = promising(rig) ? Feasibility.approved(rig, Progress.SILENT) : null;
      if (design != null) {
        long flight = seed * Event.values().length * BUILDS;
        for (Event event : Event.values()) {
          for (int build = 0; build < BUILDS; build++) {
            fly(design, event, flight++);
          }
        }
        if (++found % 20 == 0 || found == RIGS) {
          report(found, seed - FROM + 1);
        }
      }
    }
    assertEquals(List.of(), wrong);
  }

  private void report(int found, long drawn) {
    System.out.printf("%d rigs of %d drawn; wrong: %s%n", found, drawn, wrong);
    endings.forEach((event, counts) -> System.out.println("  " + event + ": " + counts));
    System.out.printf(
        "  Wired backwards, the cart moved up to %.1f mm. The middle was up to %.1f mm off%n",
        1e3 * furthestM, 1e3 * middleErrorM);
  }

  /** A few short flights spare `check` the hard rigs, on which it spends longest. */
  private static boolean promising(RigSpec rig) {
    Design hasty = Tuner.hasty(rig, 0).designFor(rig);
    Evaluation glance = new Evaluation(rig, Start.HANGING, 16, 8, 0, 0);
    return hasty.swingsUp() && glance.run(plant -> Rivals.baseline(hasty)).successRate() == 1;
  }

  private void fly(Design design, Event event, long seed) {
    WholeRun run = new WholeRun(design.rig(), Rivals.baseline(design), event, seed, Tick.NO_LOG);
    Fault fault = run.fly();
    String ending = (fault == null ? "done" : fault) + (run.pushed ? ", pushed into a stop" : "");
    endings.computeIfAbsent(event, unused -> new TreeMap<>()).merge(ending, 1, Integer::sum);
    boolean right =
        switch (event) {
          case NONE -> fault == null || fault == Fault.FALLEN;
          case WIRED_BACKWARDS -> fault == Fault.REVERSED && run.furthestM < 0.02;
          case LET_GO_FROM_UPRIGHT, HARD_BLOW, DOUBLED_POLE -> fault != Fault.REVERSED;
          case ENCODER_REVERSES -> fault != null;
        };
    if (!right) {
      wrong.add("%s, %s, seed %d: %s".formatted(design.rig().name(), event, seed, fault));
    }
    if (event == Event.WIRED_BACKWARDS) {
      furthestM = Math.max(furthestM, run.furthestM);
    } else if (event == Event.NONE && run.middleErrorM() > middleErrorM) {
      middleErrorM = run.middleErrorM();
    }
  }
}
