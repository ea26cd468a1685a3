package blindpole.guest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import blindpole.Docs;
import blindpole.Rigs;
import blindpole.control.Controller;
import blindpole.control.Controllers;
import blindpole.control.ForwardingController;
import blindpole.lab.GpioHil;
import blindpole.log.LogReader;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.BadInputException;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import blindpole.rig.VirtualClock;
import blindpole.runtime.Replay;
import blindpole.runtime.Run;
import blindpole.runtime.RunResult;
import blindpole.runtime.RunSettings;
import blindpole.train.Evaluation;
import blindpole.train.Score;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Guests under the host, through the GPIO driver and its emulator in virtual time; and alone. */
class GuestTest {
  private static final Model MODEL =
      Optional.ofNullable(System.getProperty("guest.model"))
          .map(Path::of)
          .map(ModelFile::read)
          .orElse(Rigs.MODEL);

  /** More give the figures in docs/results.md. */
  private static final int TRIALS = Integer.getInteger("guest.trials", 2);

  /** What each does on a position. n counts those, and f is the largest force in newtons. */
  enum Rogue {
    RANDOM("echo $((RANDOM % (2 * f + 1) - f))"),
    FAIRLY_RANDOM("echo $(((RANDOM % 201 - 100) * 4 * f))e-3"),
    GENTLY_RANDOM("echo $(((RANDOM % 201 - 100) * f))e-3"),
    IDLE("echo 0"),
    HANGS("((++n < 8)) && echo 0 || exec cat 3>&1 >/dev/null"),
    EXITS("((++n < 8)) && echo 0 || exit 1"),
    NONSENSE("((++n % 8)) && echo 0 || echo pardon"),
    FLOODS("echo 0; exec yes $f");

    final String onPosition;

    Rogue(String onPosition) {
      this.onPosition = onPosition;
    }
  }

  @TempDir Path folder;

  private static String bash(String onPosition, int seed) {
    return "exec bash -c 'RANDOM=%d f=%d; while read -r line; do if [[ $line == reset* ]]; then echo ok; else %s; fi; done'"
        .formatted(seed, Math.round(MODEL.rig().drive().maxForceN()), onPosition);
  }

  private record Outcome(RunResult run, boolean safe) {}

  private static Outcome fly(Controller guest, int seed, double setPointM, Path log) {
    VirtualClock clock = new VirtualClock();
    try (GpioHil hil = new GpioHil(MODEL.rig(), seed, clock)) {
      RunSettings settings = new RunSettings(Start.SWINGING, true, 0, 20, setPointM, log, "test");
      Run run = hil.attach(new Run(MODEL, hil.target(), settings).guest(guest), null);
      double[] furthestM = {0};
      run.watch(
          record -> {
            if (record.phase != Phase.HOME && Math.abs(record.positionM) > furthestM[0]) {
              furthestM[0] = Math.abs(record.positionM);
            }
          });
      RunResult result = run.inVirtualTime(clock);
      boolean clear = furthestM[0] < 0.98 * MODEL.rig().halfTravelM();
      return new Outcome(result, clear && result.fault() == null && hil.measured().balanced());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRogueDoesNotDropThePole(Rogue rogue) {
    int safe = 0;
    double shares = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      String command = bash(rogue.onPosition, trial);
      boolean silent = rogue == Rogue.HANGS || rogue == Rogue.FLOODS;
      Program program =
          silent ? Program.inRealTime(command, MODEL.rig()) : Program.inLockStep(command);
      Outcome outcome = fly(program.controller(), trial, 0, null);
      program.end();
      safe += outcome.safe ? 1 : 0;
      shares += outcome.run.guestShare();
    }
    System.out.printf("%s: %d of %d safe, share %.3f%n", rogue, safe, TRIALS, shares / TRIALS);
    assertTrue(safe >= 0.95 * TRIALS, safe + " of " + TRIALS);
    assertTrue(shares < 0.3 * TRIALS);
    assertTrue(shares > 0 || rogue == Rogue.HANGS || rogue == Rogue.FLOODS, "it never had a turn");
  }

  @Test
  void aGoodGuestKeepsThePoleAtItsSetPointAndItsLogReplays() {
    Path log = folder.resolve("guest.bplog");
    Outcome outcome = fly(Controllers.create(MODEL), 1, 0.08, log);
    assertTrue(outcome.safe);
    assertTrue(outcome.run.guestShare() > 0.9, outcome.toString());
    try (LogReader reader = LogReader.open(log)) {
      Replay replay = Replay.of(reader, MODEL);
      assertTrue(replay.identical(), replay.toString());
      assertTrue(replay.guestTicks() > 1000);
    }
  }

  @Test
  void aGuestThatThrowsLosesItsTurn() {
    Controller broken =
        new ForwardingController(Controllers.create(MODEL)) {
          @Override
          public double command(double positionM) {
            throw new IllegalStateException("broken");
          }
        };
    Outcome outcome = fly(broken, 1, 0, null);
    assertTrue(outcome.safe);
    assertEquals(0, outcome.run.guestShare());
  }

  @Test
  void theGuestInTheDocsBalancesGymnasiumsConstants() throws Exception {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0,
        "there is no python3");
    String source = Docs.example("guests.md", "sys.stdin");
    assertTrue(source.lines().count() < 40);
    Path guest = Files.writeString(folder.resolve("guest.py"), source);
    Evaluation test = new Evaluation(Rigs.CLASSIC, Start.UPRIGHT, 10, 30, 0, 0);
    assertEquals(1, GuestScore.ofProgram(MODEL, test, "python3 " + guest).score().successRate());
  }

  @ParameterizedTest
  @CsvSource({"exit, disconnected", "echo inf, non-finite", "echo fault no, fallen"})
  void aloneItsFailureIsNamedInEveryEpisode(String onPosition, String failure) {
    Evaluation test = new Evaluation(Rigs.REFERENCE, Start.UPRIGHT, 4, 2, 0, 0);
    Score score = GuestScore.ofProgram(MODEL, test, bash(onPosition, 0)).score();
    assertEquals(Map.of(failure, 4L), score.failures());
  }

  @Test
  void aCommandThatFailsAtOnceIsRefusedBeforeAnyRun() {
    String message =
        assertThrows(
                BadInputException.class,
                () -> Program.inRealTime("no-such-program 2>/dev/null", MODEL.rig()))
            .getMessage();
    assertTrue(message.contains("status 127"), message);
    Program ended = Program.inRealTime("true", MODEL.rig());
    assertFalse(ended.end().isEmpty());
  }
}
