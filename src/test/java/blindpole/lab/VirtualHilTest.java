package blindpole.lab;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import blindpole.Rigs;
import blindpole.device.VirtualLine;
import blindpole.emulator.Bench;
import blindpole.emulator.Mishap;
import blindpole.emulator.ODriveEmulator.Firmware;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.rig.TomlTable;
import blindpole.rig.VirtualClock;
import blindpole.runtime.Run;
import blindpole.runtime.RunResult;
import blindpole.runtime.RunSettings;
import blindpole.runtime.Target;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole runs through the real drivers against their emulators, in virtual time. */
@Execution(ExecutionMode.CONCURRENT)
class VirtualHilTest {
  private static final Model MODEL =
      Optional.ofNullable(System.getProperty("hil.model"))
          .map(Path::of)
          .map(ModelFile::read)
          .orElse(Rigs.MODEL);

  /** Runs of each fault on each driver. More give the figures in docs/results.md. */
  private static final int TRIALS = Integer.getInteger("hil.trials", 3);

  private static final Map<Driver, List<Integer>> HELD = new EnumMap<>(Driver.class);

  enum Driver {
    ODRIVE_0_5_6,
    ODRIVE_0_6,
    GPIO,
    BRIDGE;

    Emulated emulated() {
      return this == GPIO ? Emulated.GPIO : this == BRIDGE ? Emulated.BRIDGE : Emulated.ODRIVE;
    }
  }

  private record Outcome(RunResult run, Measured measured) {}

  /** An ODrive cannot play a rig with a voltage drive. */
  static List<Driver> drivers() {
    boolean voltage = MODEL.rig().drive().kind() == RigSpec.DriveKind.VOLTAGE;
    return voltage ? List.of(Driver.GPIO, Driver.BRIDGE) : List.of(Driver.values());
  }

  private static Run run(Target.Device target, double seconds) {
    return new Run(
        MODEL, target, new RunSettings(Start.SWINGING, true, 0, seconds, 0, null, "test"));
  }

  private static Outcome fly(Driver driver, long seed, double seconds, Injection injection) {
    if (driver == Driver.GPIO) {
      VirtualClock clock = new VirtualClock();
      try (GpioHil hil = new GpioHil(MODEL.rig(), seed, clock)) {
        return new Outcome(
            hil.attach(run(hil.target(), seconds), injection).inVirtualTime(clock), hil.measured());
      }
    }
    return fly(driver, seed, seconds, injection, line -> {});
  }

  /** Over a serial line, which {@code eachTick} may meddle with. */
  private static Outcome fly(
      Driver driver,
      long seed,
      double seconds,
      Injection injection,
      Consumer<VirtualLine> eachTick) {
    Firmware firmware = driver == Driver.ODRIVE_0_6 ? Firmware.V0_6 : Firmware.V0_5_6;
    Emulated emulated = driver.emulated();
    VirtualLine line = new VirtualLine(emulated, MODEL.rig(), firmware, emulated.baud(), seed);
    line.jitterNanos = driver == Driver.BRIDGE ? 1_000_000 : 0;
    Run run = run(Targets.of(line.open(), () -> true), seconds);
    Spectator spectator = new Spectator(line.board.bench(), line.clock);
    run.watch(spectator).watch(record -> eachTick.accept(line));
    if (injection != null) {
      run.at(injection.seconds(), () -> inject(line, injection.fault()));
    }
    return new Outcome(run.inVirtualTime(line.clock), spectator.measured());
  }

  private static void inject(VirtualLine line, Mishap fault) {
    line.board.suffer(fault);
    line.unplugged = fault == Mishap.UNPLUG;
    line.deafUntilNanos = fault == Mishap.KILL ? Bench.NEVER : 0;
    if (fault == Mishap.PAUSE) {
      line.clock.sleepUntil(line.clock.nanos() + 300_000_000);
    }
  }

  @ParameterizedTest
  @MethodSource("drivers")
  void itHomesSwingsUpAndBalancesForTenMinutes(Driver driver) {
    Outcome outcome = fly(driver, 1, 600, null);
    assertNull(outcome.run.fault());
    assertEquals(600, outcome.run.seconds(), 0.02);
    assertEquals(MODEL.rig().cart().travelM(), outcome.run.travelM(), 0.012);
    assertTrue(outcome.measured.balanced());
    assertTrue(outcome.measured.driveOff());
  }

  /** The rigs that the model holds when nothing goes wrong; on the others a fault shows nothing. */
  private static synchronized List<Integer> trials(Driver driver) {
    return HELD.computeIfAbsent(
        driver,
        unused -> {
          List<Integer> held =
              IntStream.range(0, TRIALS)
                  .filter(trial -> fly(driver, trial, 10, null).run.balanced())
                  .boxed()
                  .toList();
          System.out.printf("%s holds %d of %d rigs%n", driver, held.size(), TRIALS);
          assertTrue(held.size() >= 0.9 * TRIALS);
          return held;
        });
  }

  /** The first is in the swing-up, and the others anywhere in it or in balance. */
  private static double faultS(int trial) {
    return new SplittableRandom(trial).nextDouble(trial == 0 ? 2 : 8);
  }

  @ParameterizedTest
  @CsvSource({
    "UNPLUG, 50, disconnected emergency-stop",
    "SILENCE, 50, stale",
    "RESET, 50, device-reset",
    "JUMP, 50, jump",
    "KILL, 50, stale overrun",
    "PAUSE, 50, overrun",
    "EMERGENCY_STOP, 0, device-error emergency-stop",
    "DEVICE_ERROR, 25, device-error",
    "LIMIT_SWITCH, 25, limit-switch",
    "FROZEN_ENCODER, 150, frozen jump stale" // Stale if that very reading is lost by chance.
  })
  void aLastingFaultCutsTheDriveInTime(Mishap fault, double mostMs, String causes) {
    for (Driver driver : drivers()) {
      if (!driver.emulated().mishaps().contains(fault)) {
        continue;
      }
      double worstMs = 0;
      double worstNs = 0;
      for (int trial : trials(driver)) {
        Outcome outcome = fly(driver, trial, 10, new Injection(fault, faultS(trial)));
        String what = driver + ", trial " + trial + ": " + outcome;
        assertTrue(
            outcome.run.fault() != null
                && List.of(causes.split(" ")).contains(TomlTable.spelling(outcome.run.fault())),
            what);
        assertTrue(outcome.measured.driveOff(), what);
        worstMs = Math.max(worstMs, outcome.measured.driveOffMs());
        worstNs = Math.max(worstNs, outcome.measured.impulseNewtonS());
      }
      String worst = "%s on %s: %.1f ms, %.2f N s".formatted(fault, driver, worstMs, worstNs);
      System.out.println(worst);
      double fullForceFor50Ms = 0.05 * MODEL.rig().drive().maxForceN();
      assertTrue(worstMs <= mostMs && worstNs <= fullForceFor50Ms, worst);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CORRUPT", "DROP", "LATE"})
  void oneBadReplyDoesNotDropThePole(Mishap fault) {
    for (Driver driver : drivers()) {
      List<Outcome> fallen =
          trials(driver).stream()
              .map(trial -> fly(driver, trial, 10, new Injection(fault, faultS(trial))))
              .filter(outcome -> outcome.run.fault() != null || !outcome.measured.balanced())
              .toList();
      System.out.printf("%s on %s: %d fell%n", fault, driver, fallen.size());
      // Any change at all can tip a marginal rig, and about one in a hundred is.
      assertTrue(fallen.size() <= TRIALS / 50, driver + ": " + fallen);
    }
  }

  /** All through the run, half of the requests or their replies are held up, by up to 4.5 ms. */
  @ParameterizedTest
  @EnumSource(names = {"ODRIVE_0_5_6", "BRIDGE"})
  void lateExchangesDoNotDropThePole(Driver driver) {
    assumeTrue(drivers().contains(driver));
    int fell = 0;
    for (int trial : trials(driver)) {
      SplittableRandom random = new SplittableRandom(trial);
      Consumer<VirtualLine> load =
          line -> {
            long lateNanos = random.nextLong(4_500_000 - 2 * line.jitterNanos);
            int where = random.nextInt(4);
            line.holdUpNanos = where == 0 ? lateNanos : 0;
            line.latencyNanos = where == 1 ? lateNanos : 0;
          };
      fell += fly(driver, trial, 20, null, load).run.balanced() ? 0 : 1;
    }
    System.out.printf("Late exchanges on %s: %d fell%n", driver, fell);
    assertTrue(fell <= TRIALS / 10);
  }
}
