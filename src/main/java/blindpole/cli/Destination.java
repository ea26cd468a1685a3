package blindpole.cli;

import blindpole.log.LogReader;
import blindpole.rig.BadInputException;
import blindpole.rig.WholeFile;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Keeps a slip of the hand from writing a report or an export over a log, a model or a rig. */
final class Destination {
  private Destination() {}

  /** Fails before a long job if a file that is asked for beside a model has nowhere to go. */
  static void checkBeside(Path modelFile, @Nullable Path file, String ending, String role) {
    if (file != null) {
      check(file, ending);
      NewFile.requireDistinct(file, modelFile, role + " and the model");
    }
  }

  /** Fails unless {@code file} is new, empty, or an earlier file with this ending. */
  static void check(Path file, String ending) {
    WholeFile.requireWritable(file);
    if (file.toFile().length() > 0
        && (!file.toString().toLowerCase(Locale.ROOT).endsWith(ending) || LogReader.isLog(file))) {
      throw new BadInputException(
          file + ": exists and is not a " + ending + " file, so it is left alone");
    }
  }
}
