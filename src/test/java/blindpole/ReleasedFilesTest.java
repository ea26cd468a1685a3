package blindpole;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.control.Controllers;
import blindpole.control.SelfTest;
import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.BadInputException;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import blindpole.rig.Start;
import blindpole.runtime.Preflight;
import blindpole.train.Evaluation;
import blindpole.train.Rivals;
import blindpole.train.Score;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Files written by earlier releases: the first, unless the name gives a revision. They are never
 * rewritten, and every later one must use them.
 */
class ReleasedFilesTest {
  private static final Path FOLDER = Path.of("src/test/resources/blindpole/released");

  private static Model model(String name) {
    return ModelFile.read(FOLDER.resolve(name + ".model"));
  }

  @Test
  void theRigFileOpensAsAnOrdinaryBuild() {
    RigSpec rig = RigFile.read(FOLDER.resolve("rig.toml"));
    assertEquals(1, rig.roughness());
    assertEquals(rig, RigFile.parse("again", RigFile.format(rig)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference", "revision-2", "bakker", "schaefer"})
  void eachModelOpensAndFliesTheRigsThatItWasTestedOn(String name) {
    Model model = model(name);
    assertTrue(model.isMigrated());
    assertTrue(SelfTest.passes(model));
    Score score =
        new Evaluation(model.rig().withRoughness(0), model.hardestStart(), 40, 15, 0, 1)
            .run(plant -> Controllers.create(model));
    assertTrue(score.successRate() >= model.survival() - 0.1, model.survival() + " " + score);
  }

  @Test
  void migrationKeepsTheNetworkAtWorkAndSurvivesBeingWrittenAgain() {
    Model model = model("reference");
    Evaluation test = new Evaluation(model.rig().withRoughness(0), Start.HANGING, 20, 15, 0, 1);
    Score with = test.run(plant -> Controllers.create(model));
    assertTrue(
        with.angleErrorRad()
            < 0.97 * test.run(plant -> Rivals.withoutNetwork(model)).angleErrorRad());
    Model again = ModelFile.decode("again", ModelFile.encode(model));
    assertTrue(again.isMigrated());
    assertEquals(with, test.run(plant -> Controllers.create(again)));
  }

  @Test
  void aDeviceGetsAnOldModelOnlyOnceItHasBeenMeasuredAgain() {
    Model model = model("reference");
    Model onARoughBuild =
        new Model(
            model.rig().withRoughness(2),
            model.method(),
            true,
            1,
            model.revision(),
            model.arrays());
    String refusal =
        assertThrows(BadInputException.class, () -> Preflight.requireFitForDevice(onARoughBuild))
            .getMessage();
    assertTrue(refusal.contains("train OLD.model --out NEW.model"), refusal);
  }
}
