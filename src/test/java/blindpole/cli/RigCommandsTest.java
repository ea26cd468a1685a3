package blindpole.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.device.DeviceFile;
import blindpole.device.DeviceSpec;
import blindpole.model.Profile;
import blindpole.model.Waves;
import blindpole.rig.Calibration;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.sim.Plant;
import blindpole.sim.Simulation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RigCommandsTest {
  private static final String PARTS =
      "init --cart-kg 0.4 --travel-m 1 --rod-kg 0.3 --rod-m 0.4 --bob-kg 0.5 --bob-m 0.3"
          + " --pulley-mm 40 --counts-per-turn 4000 --rotor-g-cm2 400 --torque-n-m 0.6 ";

  @TempDir Path folder;

  private Invocation init(String more) {
    return init(PARTS, more);
  }

  private Invocation init(String parts, String more) {
    return Invocation.of(
        Stream.concat(
                Arrays.stream((parts + more).split(" ")),
                Stream.of("--out", folder.resolve("rig"), "--device-out", folder.resolve("device")))
            .toArray());
  }

  @Test
  void initWorksOutTheInertias() {
    assertEquals(0, init("--gear 2 --stage h-bridge --free-rpm 3000").status());
    RigSpec rig = RigFile.read(folder.resolve("rig"));
    assertEquals(0.4 + 4e-5 / (0.01 * 0.01), rig.cart().massKg(), 1e-9);
    assertEquals((0.3 * 0.2 + 0.5 * 0.3) / 0.8, rig.pole().comM(), 1e-9);
    assertEquals(0.3 * 0.16 / 3 + 0.5 * 0.09, rig.pole().inertiaKgM2(), 1e-9);
    assertEquals(60, rig.drive().maxForceN());
    assertEquals(60 / Math.PI, rig.drive().backEmfNsPerM(), 0.01);
    DeviceSpec device = DeviceFile.read(folder.resolve("device"));
    assertEquals(Math.PI * 0.02 / 4000, device.encoder().metresPerCount(), 1e-15);
    assertEquals(rig.encoder().metresPerCount(), device.encoder().metresPerCount());
  }

  @Test
  void initTakesOwnersNumbers() {
    String parts =
        "init --moving-kg 0.9 --travel-m 0.8 --rod-kg 0.12 --rod-m 0.5 --pulley-teeth 20"
            + " --counts-per-turn 403.2 --torque-n-m 0.3 ";
    assertTrue(init(parts, "").err().contains("an ODrive's is whole"));
    assertEquals(0, init(parts, "--driver bridge --free-rpm 900 --encoder magnetic").status());
    RigSpec rig = RigFile.read(folder.resolve("rig"));
    assertEquals(0.9, rig.cart().massKg());
    assertEquals(RigSpec.Motor.BRUSHED, rig.build().motor());
    assertEquals(RigSpec.EncoderKind.MAGNETIC, rig.build().encoder());
    assertEquals(0.04 / 403.2, rig.encoder().metresPerCount(), 1e-15);
    DeviceSpec device = DeviceFile.read(folder.resolve("device"));
    assertEquals(0.04 / 403.2, device.encoder().metresPerCount(), 1e-15);
  }

  @Test
  void initWritesNothingThatCannotWork() {
    assertTrue(init("--rate-hz 40").err().contains("42 Hz or more"));
    Invocation stepper = Invocation.of("init", "--stage", "stepper");
    assertEquals(2, stepper.status());
    assertTrue(stepper.err().contains("the pole never shows"), stepper.err());
    assertFalse(Files.exists(folder.resolve("rig")));
  }

  @Test
  void nothingIsOverwrittenUnasked() throws IOException {
    Path device = Files.writeString(folder.resolve("device"), "mine");
    assertEquals(2, init("").status());
    assertFalse(Files.exists(folder.resolve("rig")));
    assertEquals(
        2, Invocation.of("identify", "--sim", "--rig", "reference", "--out", device).status());
    assertEquals(2, Invocation.of("check", "reference", "--out", device).status());
    assertEquals(2, Invocation.of("identify", device, "--out", device, "--force").status());
    Path link = Files.createSymbolicLink(folder.resolve("link"), device);
    Invocation linked = Invocation.of("identify", link, "--out", device, "--force");
    assertTrue(linked.err().contains("cannot be both a log and the rig file"), linked.err());
    assertEquals("mine", Files.readString(device));
    assertEquals(0, init("--force").status());
  }

  private static DoubleUnaryOperator friction(RigSpec rig) {
    return new Profile(rig.calibration().frictionFactor(), 1, rig.cart().travelM())::at;
  }

  /**
   * Over the middle of the track, what is learnt takes away most of the variance of what is there.
   */
  private static void assertExplains(DoubleUnaryOperator there, DoubleUnaryOperator learnt) {
    double left = variance(x -> there.applyAsDouble(x) - learnt.applyAsDouble(x)) / variance(there);
    assertTrue(left < 0.3, "left over: " + left);
  }

  private static double variance(DoubleUnaryOperator along) {
    double[] values = IntStream.range(-999, 999).mapToDouble(i -> i * 2.5e-4).map(along).toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(each -> (each - mean) * (each - mean)).sum();
  }

  @Test
  void identifyLearnsAnotherSimulatorThroughThePipe() throws IOException {
    RigSpec truth = Rigs.REFERENCE.withBelt(null).withSpread(0);
    RigSpec guess = truth.with(new RigSpec.Pole(0.7, 0.3, 0.07, 0.001));
    Path guessFile = Files.writeString(folder.resolve("guess"), RigFile.format(guess));
    Simulation other = Simulation.draw(truth, Start.HANGING, 0);
    Invocation run =
        identifyByPipe(
            guessFile,
            answer -> {
              if (answer.equals("done") || answer.startsWith("fault")) {
                return null;
              } else if (!answer.equals("ok")) {
                other.command(Double.parseDouble(answer.split(" ", -1)[0]));
                other.advanceTo(other.nanos() + truth.loop().periodNanos());
              }
              return Double.toString(other.reading());
            });
    assertEquals(0, run.status(), run.out() + run.err());
    RigSpec fit = RigFile.read(folder.resolve("fit"));
    assertEquals(truth.coupling(), fit.coupling(), 0.02);
    assertEquals(truth.poleFrequency(), fit.poleFrequency(), 0.05);
  }

  @Test
  void identifyWritesNothingIfTheOtherSimulatorStopsEarly() {
    Invocation run = identifyByPipe("reference", answer -> answer.equals("ok") ? "0" : null);
    assertEquals(2, run.status());
    assertTrue(run.err().contains("stopped before `done`"), run.err());
    assertFalse(Files.exists(folder.resolve("fit")));
  }

  private Invocation identifyByPipe(Object guess, UnaryOperator<String> simulator) {
    String line =
        "identify --pipe --seconds 10 --rig %s --log %s --out %s"
            .formatted(guess, folder.resolve("log"), folder.resolve("fit"));
    return Invocation.inDialogue("reset hanging", simulator, (Object[]) line.split(" "));
  }

  @Test
  void identifyRecoversAHiddenRigFromItsOwnShaking() throws IOException {
    RigSpec guess = RigFile.read(Path.of("reference")).withSpread(0.4);
    Path guessFile = Files.writeString(folder.resolve("guess"), RigFile.format(guess));
    Path log = folder.resolve("log");
    Path out = folder.resolve("fit");
    Invocation run =
        Invocation.of(
            "identify",
            "--sim",
            "--seconds",
            45,
            "--rig",
            guessFile,
            "--log",
            log,
            "--out",
            out,
            "--json");
    assertEquals(0, run.status(), run.out() + run.err());

    Plant hidden = Simulation.draw(guess, Start.HANGING, 0).plant();
    RigSpec truth = hidden.rig();
    RigSpec fit = RigFile.read(out);
    JsonNode json = new ObjectMapper().readTree(run.out());
    double gain = hidden.motorGain() / truth.totalMassKg();
    assertEquals(gain, json.get("gain_m_s2_per_unit").doubleValue(), 0.05 * gain);
    assertEquals(gain, 1 / fit.totalMassKg(), 0.05 * gain);
    assertEquals(truth.coupling(), fit.coupling(), 0.01);
    assertEquals(truth.poleFrequency(), fit.poleFrequency(), 0.03);
    assertEquals(truth.totalDelayS(), fit.totalDelayS(), 0.001);
    assertTrue(fit.spread() < 0.2);
    assertTrue(json.get("prediction_rms_m").doubleValue() < 0.01);
    Calibration built = truth.calibration();
    Calibration learnt = fit.calibration();
    assertExplains(new Waves(built.cogging())::at, new Waves(learnt.cogging())::at);
    assertExplains(new Waves(built.encoderError())::at, new Waves(learnt.encoderError())::at);
    assertExplains(friction(truth), friction(fit));

    Invocation tooShort = Invocation.of("identify", log, "--from", 20, "--to", 21, "--json");
    assertEquals(1, tooShort.status());
    assertTrue(tooShort.out().contains("\"gain_m_s2_per_unit\":null"), tooShort.out());
    assertTrue(tooShort.out().contains("cannot be identified from this"));
  }
}
