package blindpole.recording;

import blindpole.log.LogReader;
import blindpole.rig.BadInputException;
import blindpole.rig.RigSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a rig, from a flight log, a text file or a MAT file.
 *
 * @param angleRad for each of the trace's rows, if an angle was asked for; else empty. It is kept
 *     out of the trace, which is all that a fit or a filter is handed
 * @param notes what was assumed or left out in reading it
 * @param rig the one that a flight log was made for
 * @param homed what a flight log's homing found, if it had one
 */
@SuppressWarnings("ArrayRecordComponent") // Up to millions of rows, and never compared.
public record Recording(
    Trace trace,
    double[] angleRad,
    List<String> notes,
    @Nullable RigSpec rig,
    @Nullable Homed homed) {
  public static final int LIMIT_GB = 4;

  /**
   * Limit switches tell the middle of the track only to some millimetres; hard stops, to a tenth.
   */
  public record Homed(double travelM, boolean onSwitches) {}

  /** The part of a log between two times, which count from its first row. */
  public static Recording read(Path file, Columns columns, double fromS, double toS) {
    if (LogReader.isLog(file)) {
      return FlightLog.read(file, columns.angle() != null, fromS, toS);
    }
    try {
      Channels channels =
          MatLog.isMat(file) ? MatLog.read(file, columns) : TextLog.read(file, columns);
      return channels.recording(fromS, toS);
    } catch (IOException e) {
      throw new BadInputException(file, e);
    } catch (UncheckedIOException e) {
      throw new BadInputException(file, Objects.requireNonNull(e.getCause()));
    }
  }
}
