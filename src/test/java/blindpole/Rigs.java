package blindpole;

import blindpole.model.Model;
import blindpole.model.ModelFile;
import blindpole.rig.RigFile;
import blindpole.rig.RigSpec;
import blindpole.train.Budget;
import java.nio.file.Path;
import java.util.Map;

/** The rigs and the stored model that tests share. */
public final class Rigs {
  /** The reference rig, built without a flaw. */
  public static final RigSpec REFERENCE =
      RigFile.read(Path.of("sim/rigs/reference.toml")).withRoughness(0);

  public static final RigSpec CLASSIC = RigFile.read(Path.of("sim/rigs/classic.toml"));

  /** Written by `blindpole train reference`, so its own rig is rough. */
  public static final Path MODEL_FILE = Path.of("src/test/resources/blindpole/reference.model");

  public static final Model MODEL = ModelFile.read(MODEL_FILE);

  private Rigs() {}

  /**
   * That model as if trained with the least effort, so that `eval` spends as little on its
   * baseline.
   */
  public static Path hastyModel(Path folder) {
    Path file = folder.resolve("hasty.model");
    double[] budget = {Budget.of(MODEL).units(), Budget.LEAST_EFFORT};
    ModelFile.write(file, MODEL.with(Map.of("budget", budget)));
    return file;
  }

  /** One of the made-up rigs in sim/outside/rigs. */
  public static RigSpec madeUp(String name) {
    return RigFile.read(Path.of("sim/outside/rigs", name + ".toml")).withRoughness(0);
  }
}
