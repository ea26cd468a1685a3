package blindpole.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.control.SelfTest;
import blindpole.model.ModelFile;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainAndEvalTest {
  @TempDir Path folder;

  private static JsonNode json(Invocation run) throws IOException {
    return new ObjectMapper().readTree(run.out());
  }

  @Test
  void upgradesAReleasedModelToOneThatSwingsUpAndBalances() throws IOException {
    Path out = folder.resolve("m");
    Invocation run =
        Invocation.of(
            "train",
            "src/test/resources/blindpole/released/reference.model",
            "--out",
            out,
            "--effort",
            0.1,
            "--seed",
            9,
            "--json");
    assertEquals(0, run.status(), run.out() + run.err());
    assertEquals("hanging", json(run).get("start").asText());
    assertTrue(json(run).get("success_rate").asDouble() >= 0.97);
    assertTrue(json(run).get("steps").asLong() > 0 && json(run).get("seconds").asDouble() > 0);
    assertTrue(SelfTest.passes(ModelFile.read(out)));
  }

  @Test
  void aPoorResultSaysWhyFailsAndReplacesNoModel() throws IOException {
    RigSpec faint =
        Rigs.REFERENCE
            .with(new RigSpec.Pole(0.005, 0.1, 0.00007, 0))
            .with(new RigSpec.Loop(50, 0.02, 0, 0))
            .withBelt(null);
    Path rig = Files.writeString(folder.resolve("faint.toml"), RigFile.format(faint));
    Path good = Files.copy(Rigs.MODEL_FILE, folder.resolve("m"));
    Invocation run =
        Invocation.of("train", rig, "--start", "upright", "--effort", 0.03, "--out", good);
    assertEquals(-1, Files.mismatch(good, Rigs.MODEL_FILE));
    assertEquals(1, run.status());
    assertTrue(run.out().contains("The pole shows too faintly"), run.out());
  }

  @Test
  void evalSetsTheModelBesideItsRivals() throws IOException {
    Invocation run =
        Invocation.of("eval", Rigs.hastyModel(folder), "--episodes", 10, "--seconds", 12, "--json");
    JsonNode result = json(run);
    assertEquals(1, result.get("success_rate").asDouble());
    assertEquals(1, result.get("baseline_success_rate").asDouble());
    assertEquals(0.69, result.at("/controllers/trained/success_low").asDouble(), 0.01);
    assertTrue(
        result.at("/controllers/full_state/angle_error_rad").asDouble()
            < result.at("/controllers/trained/angle_error_rad").asDouble() / 10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          train nowhere.toml --out OUT                | nowhere.toml: no such file
          train reference --out OUT --spread 2        | --spread is 2; it must be from 0 to 0.45
          train reference --out OUT --noise NaN       | --noise is NaN
          train classic --out OUT --start hanging     | starts upright only
          train reference --out OUT/deeper/m          | does not exist
          train reference --out pom.xml               | is not a model file
          train reference --out OUT --units 40        | a multiple of 16
          train reference --out OUT --effort 0        | --effort is 0
          train reference --out OUT --roughness 6     | --roughness is 6; it must be from 0 to 5
          eval pom.xml                                | pom.xml: not a model file
          eval MODEL --rig classic                    | loop.rate_hz is 50, but the model was trained for 100
          eval MODEL --seconds 3                      | --seconds is 3; it must be from 6
          eval MODEL --episodes 0                     | --episodes is 0
          """)
  void badInputIsNamedAndNothingIsWritten(String line, String message) {
    Path out = folder.resolve("m");
    String filled =
        line.replace("OUT", out.toString()).replace("MODEL", Rigs.MODEL_FILE.toString());
    Invocation run = Invocation.of((Object[]) filled.split(" "));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
    assertFalse(Files.exists(out));
  }
}
