package blindpole.log;

import static blindpole.log.LogFormat.RECORD_BYTES;

import blindpole.rig.BadInputException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes a flight log. The loop puts records in a ring, and a thread of this class takes them to
 * the disk. Neither allocates. When the disk stalls or fails, records are dropped and counted.
 */
public final class LogWriter implements AutoCloseable {
  /** What the ring holds: an SD card can stall for several seconds. */
  private static final int RING_S = 16;

  private static final int BATCH_RECORDS = 256;
  private static final long DRAIN_NANOS = 20_000_000;
  private static final long SYNC_NANOS = 1_000_000_000;
  private static final Duration CLOSING = Duration.ofSeconds(5);

  private final OutputStream out;
  private final int capacity;
  private final RecordRing ring;
  private final ByteBuffer batch = ByteBuffer.allocate(BATCH_RECORDS * RECORD_BYTES);
  private final AtomicLong appended = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private final Thread thread = Thread.ofPlatform().name("log").daemon().unstarted(this::drain);
  private long offered;
  private volatile boolean closed;
  private volatile @Nullable IOException failure;

  /** Writes to {@code out}, and closes it at the end. */
  public LogWriter(OutputStream out, LogHeader header) throws IOException {
    this.out = out;
    capacity = capacity(header);
    ring = new RecordRing(capacity);
    out.write(LogFormat.encode(header));
    thread.start();
  }

  /** How many records may wait for the disk: a power of two. */
  static int capacity(LogHeader header) {
    return Integer.highestOneBit(2 * header.rig().loop().ticks(RING_S) - 1);
  }

  /** Starts a new file. One that exists is refused, never overwritten. */
  public static LogWriter create(Path file, LogHeader header) {
    try {
      return new LogWriter(new FileOutputStream(Files.createFile(file).toFile(), true), header);
    } catch (IOException e) {
      throw new BadInputException(file, e);
    }
  }

  /** Queues a copy of the record, or drops it if the ring is full. For one thread only. */
  public void append(LogRecord record) {
    offered++;
    if (hasRoom()) {
      long next = appended.getPlain();
      ring.store(record, slot(next));
      appended.setRelease(next + 1);
    }
  }

  /** Waits until a record would not be dropped: for virtual time, which outruns any disk. */
  public void awaitRoom() {
    while (!hasRoom() && thread.isAlive()) {
      LockSupport.unpark(thread);
      LockSupport.parkNanos(DRAIN_NANOS / 100);
    }
  }

  /** After {@link #close}: how many records did not reach the file. */
  public long dropped() {
    return offered - written.get();
  }

  /** Why writing stopped, or null. */
  public @Nullable IOException failure() {
    return failure;
  }

  /** Writes what is queued, but does not wait for ever on a disk that hangs. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
    try {
      thread.join(CLOSING);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean hasRoom() {
    return appended.getPlain() - written.getAcquire() < capacity;
  }

  private int slot(long index) {
    return (int) index & (capacity - 1);
  }

  private void drain() {
    CRC32 crc = new CRC32();
    long syncedNanos = System.nanoTime();
    try (out) {
      for (boolean last = false; !last; ) {
        LockSupport.parkNanos(DRAIN_NANOS);
        last = closed;
        write(crc, appended.getAcquire());
        if (out instanceof FileOutputStream file
            && (last || System.nanoTime() - syncedNanos > SYNC_NANOS)) {
          file.getFD().sync(); // So that a power cut loses a second, not the page cache's thirty.
          syncedNanos = System.nanoTime();
        }
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private void write(CRC32 crc, long end) throws IOException {
    for (long next = written.getPlain(); next < end; next = written.getPlain()) {
      int count = (int) Math.min(end - next, BATCH_RECORDS);
      batch.clear();
      for (int i = 0; i < count; i++) {
        ring.encode(slot(next + i), batch);
        LogFormat.seal(crc, batch);
      }
      out.write(batch.array(), 0, batch.position());
      written.setRelease(next + count);
    }
  }
}
