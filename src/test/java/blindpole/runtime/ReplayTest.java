package blindpole.runtime;

import static blindpole.Rigs.MODEL;
import static blindpole.Rigs.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.control.Design;
import blindpole.emulator.Mishap;
import blindpole.emulator.MishapRig;
import blindpole.log.LogReader;
import blindpole.log.LogRecord;
import blindpole.log.LogWriter;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.Start;
import blindpole.rig.VirtualClock;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ReplayTest {
  @TempDir Path folder;

  /** A run with late ticks, skipped ticks, a new set point and a mishap. */
  private Path fly(Mishap mishap) {
    Path file = folder.resolve("flight");
    VirtualClock clock = new VirtualClock();
    SplittableRandom random = new SplittableRandom(1);
    Target target = Fixtures.simulated(REFERENCE, Start.SWINGING, 2, clock);
    Run run = new Run(MODEL, target, Fixtures.hanging(8, file));
    run.at(6, () -> ((MishapRig) target.rig()).suffer(mishap))
        .watch(
            record -> {
              run.operator().setPoint(record.tick < 1500 ? 0 : 0.05);
              if (record.tick % 97 == 0) {
                clock.sleepUntil(clock.nanos() + random.nextLong(25_000_000));
              }
            })
        .inVirtualTime(clock);
    return file;
  }

  /** The log with each record altered by {@code keep}, or left out. */
  private Path edited(Predicate<LogRecord> keep) {
    Path file = folder.resolve("edited");
    try (LogReader in = LogReader.open(fly(Mishap.PUSH));
        LogWriter out = LogWriter.create(file, in.header())) {
      for (LogRecord record = new LogRecord(); in.next(record); ) {
        if (keep.test(record)) {
          out.awaitRoom();
          out.append(record);
        }
      }
    }
    return file;
  }

  private static Replay replay(Path file) {
    try (LogReader log = LogReader.open(file)) {
      return Replay.of(log, ModelFile.decode("log", log.header().model()));
    }
  }

  @ParameterizedTest
  @FieldSource("blindpole.emulator.MishapRig#MISHAPS")
  void anyRunReplaysBitForBitFromItsLogAlone(Mishap mishap) {
    Replay replay = replay(fly(mishap));
    assertNull(replay.firstDifference());
    assertTrue(replay.identical() && replay.ticks() > 1500);
    assertEquals(replay.loggedAngleRmsRad(), replay.angleRmsRad(), 1e-6);
  }

  @Test
  void oneBitOfDifferenceIsFound() {
    Path file =
        edited(
            record -> {
              record.askedN = record.tick == 1600 ? Math.nextUp(record.askedN) : record.askedN;
              return true;
            });
    assertEquals(1600, replay(file).firstDifference().tick());
  }

  @Test
  void theAngleInTheLogIsScoredAgainstAndNeverUsed() {
    Replay replay =
        replay(
            edited(
                record -> {
                  record.truth.angle += 1;
                  return true;
                }));
    assertTrue(replay.identical());
    assertEquals(1, replay.angleRmsRad(), 0.05);
  }

  @Test
  void aGapIsCrossedAndToldButLeavesTheReplayUnconfirmed() {
    Replay replay = replay(edited(record -> record.tick != 1200));
    assertEquals(1200, replay.exactTicks());
    assertTrue(replay.ticks() > replay.records() - 10); // It may find the pole at rest sooner.
    assertEquals("1 record missing between 12.03 and 12.05 s", replay.lost());
    assertFalse(replay.identical());
  }

  @Test
  void anotherModelIsComparedOverTheWholeRun() {
    Model untrained =
        MODEL.with(Map.of(Design.NETWORK, new double[MODEL.array(Design.NETWORK).length]));
    try (LogReader log = LogReader.open(fly(Mishap.PUSH))) {
      Replay replay = Replay.of(log, untrained);
      assertEquals("force asked for", replay.firstDifference().what());
      assertTrue(replay.forceDifferenceRmsN() > 0 && replay.angleRmsRad() < 0.05);
    }
  }
}
