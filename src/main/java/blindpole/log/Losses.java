package blindpole.log;

import static blindpole.rig.TomlTable.spelling;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a log in order, and keeps account of what is missing from it. */
public final class Losses {
  private final LogReader log;
  private final Tally damaged = new Tally();
  private final Tally dropped = new Tally();
  private boolean placed;
  private long lastTick = -1;
  private double lastS;
  private long lastByte;
  private long tail;
  private long strayBytes;

  /** The account runs from the start of the log if it is there now, else from its next record. */
  public Losses(LogReader log) {
    this.log = log;
    placed = log.position() == 0;
  }

  /** As {@link LogReader#next}. */
  public boolean next(LogRecord into) {
    if (!log.next(into)) {
      // Less than a record at the end is one that was, or still is, being written.
      tail = placed ? (log.bytes() - lastByte) / log.recordBytes() : 0;
      return false;
    }
    long skippedBytes = log.readToByte() - log.recordBytes() - lastByte;
    long missing = into.tick - lastTick - 1;
    if (placed && missing > 0) {
      (skippedBytes > 0 ? damaged : dropped).add(missing, lastS, into.seconds());
    } else if (placed) {
      strayBytes += skippedBytes;
    }
    placed = true;
    tail = 0;
    lastTick = into.tick;
    lastS = into.seconds();
    lastByte = log.readToByte();
    return true;
  }

  /** How many records could not be read, those in an unreadable end included. */
  public long damaged() {
    return damaged.records + tail;
  }

  /** What was lost and where, or null if nothing was. */
  public @Nullable String describe() {
    List<String> parts = new ArrayList<>();
    damaged.describe("damaged", parts);
    dropped.describe("missing", parts);
    if (tail > 0) {
      parts.add("%s unreadable at the end, after %s s".formatted(records(tail), spelling(lastS)));
    }
    if (strayBytes > 0) {
      parts.add("stray bytes passed over: %,d".formatted(strayBytes));
    }
    return parts.isEmpty() ? null : String.join("; ", parts);
  }

  private static String records(long count) {
    return count == 1 ? "1 record" : "%,d records".formatted(count);
  }

  private static final class Tally {
    private long records;
    private long places;
    private double fromS;
    private double toS;

    void add(long missing, double beforeS, double afterS) {
      fromS = places++ == 0 ? beforeS : fromS;
      toS = afterS;
      records += missing;
    }

    void describe(String how, List<String> parts) {
      if (places > 0) {
        parts.add(
            "%s %s%s between %s and %s s"
                .formatted(
                    records(records),
                    how,
                    places > 1 ? " in %,d places".formatted(places) : "",
                    spelling(fromS),
                    spelling(toS)));
      }
    }
  }
}
