package blindpole.identify;

import static blindpole.identify.Quantity.CLIP_UNITS;
import static blindpole.identify.Quantity.DAMPING_PER_S;
import static blindpole.identify.Quantity.GAIN_M_S2_PER_UNIT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import blindpole.Slow;
import blindpole.recording.Columns;
import blindpole.recording.Recording;
import blindpole.recording.Trace;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import blindpole.sim.Plant;
import blindpole.train.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class IdentifierTest {
  private static final Path RECORDINGS = Path.of("../shared/recordings");
  private static final RigSpec LIGHT =
      RigFile.parse(
          "light",
          """
          cart = {mass_kg = 1, travel_m = 1.6, viscous_n_s_per_m = 2, coulomb_n = 0.8}
          pole = {mass_kg = 0.04, com_m = 0.35, inertia_kg_m2 = 0.005, damping_n_m_s = 1e-4}
          encoder = {metres_per_count = 5e-5}
          drive = {max_force_n = 10}
          loop = {rate_hz = 100, delay_ms = 0}
          uncertainty = {spread = 0.2}
          calibration = {friction_factor = [1, 1.3, 0.8, 1.2, 0.7, 1.1, 1.3, 0.7, 1, 1.3, 0.8, 1]}
          """);

  /**
   * x'' = 5 amplifier(u) − 8 x', solved exactly, under random steps, at uneven times with a gap.
   */
  private static Recording steps(double seconds, DoubleUnaryOperator amplifier) {
    return steps(seconds, amplifier, 1e-4);
  }

  private static Recording steps(double seconds, DoubleUnaryOperator amplifier, double countM) {
    SplittableRandom random = new SplittableRandom(1);
    Trace.Builder rows = new Trace.Builder("steps");
    double x = 0;
    double speed = 0;
    double command = 0;
    for (double time = 0; time < seconds; ) {
      command = random.nextInt(8) == 0 ? random.nextDouble(-1, 1) : command;
      if (time < 5 || time > 7) {
        rows.add(time, Math.rint(x / countM) * countM, command);
      }
      double step = random.nextDouble(0.015, 0.025);
      double settled = 5 * amplifier.applyAsDouble(command) / 8;
      x += settled * step - (speed - settled) * Math.expm1(-8 * step) / 8;
      speed = settled + (speed - settled) * Math.exp(-8 * step);
      time += step;
    }
    return new Recording(rows.build(false), new double[0], List.of(), null, null);
  }

  private static Fitted fitted(Recording log) {
    return assertInstanceOf(Fitted.class, Identifier.identify(List.of(log), null, Progress.SILENT));
  }

  private static void assertNear(double expected, double share, Fitted fit, Quantity quantity) {
    assertEquals(expected, fit.estimates().get(quantity).value(), Math.abs(share * expected));
  }

  private static void assertRefused(String cause, Recording log) {
    Identification result = Identifier.identify(List.of(log), null, Progress.SILENT);
    String reason = assertInstanceOf(Identification.Refused.class, result).reason();
    assertTrue(reason.contains(cause), reason);
  }

  private static Recording recording(String name, Columns columns, double fromS, double toS) {
    assumeTrue(Files.isDirectory(RECORDINGS), "the recordings of physical rigs are not here");
    return Recording.read(RECORDINGS.resolve(name), columns, fromS, toS);
  }

  @Test
  void fitsABareCartAndInventsNeitherPoleNorClip() {
    Fitted fit = fitted(steps(15, command -> command));
    assertNear(5, 0.02, fit, GAIN_M_S2_PER_UNIT);
    assertNear(8, 0.02, fit, DAMPING_PER_S);
    assertFalse(fit.estimates().containsKey(Quantity.COUPLING));
    assertFalse(fit.estimates().containsKey(CLIP_UNITS));
  }

  @Test
  void measuresADeadBand() {
    Fitted fit = fitted(steps(15, command -> command - Math.clamp(command, -0.2, 0.2)));
    assertNear(5, 0.02, fit, GAIN_M_S2_PER_UNIT);
    assertNear(0.2, 0.05, fit, Quantity.DEAD_BAND_UNITS);
  }

  @Test
  void findsAnAmplifierThatClipsAndReverses() {
    Fitted fit = fitted(steps(15, command -> -Math.clamp(command, -0.35, 0.35)));
    assertNear(-5, 0.02, fit, GAIN_M_S2_PER_UNIT);
    assertNear(0.35, 0.02, fit, CLIP_UNITS);
  }

  /** Ten seconds of two sines on a rigid rig with a light pole, whose rail is uneven by 30%. */
  private static Recording swing(double firstRate) {
    Plant plant = new Plant(LIGHT);
    Trace.Builder rows = new Trace.Builder("swing");
    for (int tick = 0; tick < 1000; tick++) {
      double time = tick / 100.0;
      double force =
          2.2 * Math.sin(firstRate * time) + 1.5 * Math.sin(13 * time) - 4 * plant.shaftM();
      rows.add(time, Math.rint(plant.sensedM() * 2e4) / 2e4, force);
      plant.advance(force, 0.01);
    }
    return new Recording(rows.build(false), new double[0], List.of(), null, null);
  }

  @Test
  void findsALightPoleOnAnUnevenRailInTwoLogsAndInventsNoBelt() {
    List<Recording> logs = List.of(swing(4.6), swing(5.5));
    Fitted fit = assertInstanceOf(Fitted.class, Identifier.identify(logs, null, Progress.SILENT));
    assertNear(1 / LIGHT.totalMassKg(), 0.02, fit, GAIN_M_S2_PER_UNIT);
    assertNear(LIGHT.poleFrequency() / (2 * Math.PI), 0.01, fit, Quantity.POLE_HZ);
    assertNear(LIGHT.coupling(), 0.1, fit, Quantity.COUPLING);
    assertFalse(fit.estimates().containsKey(Quantity.BELT_HZ));
    assertTrue(fit.repeats().toString().contains("dry friction"), fit.repeats().toString());
  }

  @Test
  void saysWhenTheWrittenPoleIsOnlyTheGuess() {
    Identification result =
        Identifier.identify(List.of(steps(8, command -> command)), LIGHT, Progress.SILENT);
    Fitted fit = assertInstanceOf(Fitted.class, result);
    assertTrue(fit.unlearnt().getFirst().contains("still the guess's"));
    assertEquals(LIGHT.pole(), RigFile.parse("fit", fit.rigFile()).pole());
  }

  @Test
  void refusesWhatCannotBeFitted() {
    assertRefused("under 3 s of motion", steps(2, command -> command));
    assertRefused("under 3 s of motion", steps(15, command -> 0));
    assertRefused("readings are too coarse", steps(8, command -> command, 0.01));
    SplittableRandom other = new SplittableRandom(2);
    assertRefused("the best fit misses", steps(15, command -> other.nextDouble(-3, 3)));
  }

  @Slow
  @Test
  void agreesWithTheLabOnItsRecordedSteps() {
    Fitted fit = fitted(recording("sensorsini_open_loop_steps.csv", Columns.USUAL, 4, 139));
    assertNear(7.7, 0.15, fit, GAIN_M_S2_PER_UNIT);
    assertNear(13.7, 0.2, fit, DAMPING_PER_S);
    assertTrue(fit.heldOutM() < 0.01);
  }

  @Test
  void fitsARecordedSwingUpAndRefusesTheBalancingAfterIt() {
    String name = "ip02_swingup_balance.csv";
    Fitted fit = fitted(recording(name, Columns.USUAL, 7, 14.5));
    assertNear(10, 0.1, fit, CLIP_UNITS);
    assertTrue(fit.fittedM() < 0.0095);
    assertRefused("balancing alone", recording(name, Columns.USUAL, 20, 30));
  }

  @Test
  void followsARecordedPoleThatItHasFoundWithoutTheAngle() {
    Columns columns = new Columns(null, null, null, null, null, null, null, 3.08);
    Recording blind = recording("falcone_chirp2.mat", columns, 0, 99);
    RigSpec guess = RigFile.read(RECORDINGS.resolve("falcone.toml"));
    Fitted fit =
        assertInstanceOf(Fitted.class, Identifier.identify(List.of(blind), guess, Progress.SILENT));
    Recording sensed = recording("falcone_chirp2.mat", columns.withAngle("theta", null), 0, 99);
    AngleScore score = AngleScore.of(sensed, RigFile.parse("fit", fit.rigFile()), Math.PI);
    assertTrue(Math.toDegrees(score.angleErrorRad()) < 10, score.toString());
  }

  @Slow
  @Test
  void fitsARecordingWithoutAHeader() {
    Columns columns = new Columns("9", "4", "7", null, null, "cm", null, null);
    String name = "stm32_swingup_balance_swingdown.txt";
    Fitted fit = fitted(recording(name, columns, 0, 99));
    assertNear(1.14, 0.15, fit, GAIN_M_S2_PER_UNIT);
    assertNear(16.9, 0.15, fit, DAMPING_PER_S);
    assertRefused("balancing alone", recording(name, columns, 5, 20));
  }
}
