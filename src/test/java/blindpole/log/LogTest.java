package blindpole.log;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import blindpole.Rigs;
import blindpole.model.Model;
import blindpole.rig.BadInputException;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.Start;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  /** Three records, written by format 1. It stays as it is: every later release must open it. */
  private static final Path STORED = Path.of("src/test/resources/blindpole/format-1.bplog");

  private static final LogHeader HEADER =
      new LogHeader(
          "blindpole 0.1.0",
          Instant.ofEpochMilli(1234),
          "bänk",
          Rigs.REFERENCE,
          new byte[] {1, 2, 3},
          Start.SWINGING,
          2,
          true);

  @TempDir Path folder;

  private static LogRecord record(long tick) {
    LogRecord record = formatOneRecord(tick);
    record.guest = tick % 3 == 0;
    record.resting = tick % 3 == 1;
    record.loss = tick == 2 ? Loss.INNOVATIONS : null;
    record.belief.gainPerKg = 9;
    record.belief.reachM = 10;
    record.belief.pendulumLengthM = 11;
    record.belief.dryMPerS2 = 12;
    record.belief.viscousPerS = 13;
    record.belief.biasMPerS2 = 14;
    record.belief.latenessS = 15;
    return record;
  }

  private static LogRecord formatOneRecord(long tick) {
    LogRecord record = new LogRecord();
    record.tick = tick;
    record.timeNanos = 10_000_000 * tick;
    record.latenessNanos = 11;
    record.sample.timeNanos = 12;
    record.sample.fresh = tick % 2 == 0;
    record.sample.counts = -(1L << 40);
    record.sample.positionM = 0.1;
    record.sample.limitSwitch = -1;
    record.sample.fault = tick == 2 ? Fault.DEVICE_RESET : null;
    record.positionM = Double.NaN;
    record.setPointM = 0.2;
    record.lowering = tick == 1;
    record.cut = tick == 2;
    record.braking = tick == 0;
    record.askedN = 0.3;
    record.permittedN = 0.4;
    record.appliedN = 0.6;
    record.estimate.set(1, 2, 3, 4);
    record.truth.set(5, 6, 7, 8);
    record.innovationM = 0.5;
    record.phase = Phase.LOWER;
    record.fault = tick == 2 ? Fault.JUMP : null;
    return record;
  }

  private static byte[] bytes(LogRecord record) {
    ByteBuffer buffer = ByteBuffer.allocate(LogFormat.RECORD_BYTES);
    RecordRing ring = new RecordRing(1);
    ring.store(record, 0);
    ring.encode(0, buffer);
    return buffer.array();
  }

  private Path write(int records) {
    Path file = folder.resolve(records + ".bplog");
    try (LogWriter log = LogWriter.create(file, HEADER)) {
      for (int tick = 0; tick < records; tick++) {
        log.awaitRoom();
        log.append(record(tick));
      }
    }
    return file;
  }

  private static void assertHolds(Path file, int records) {
    assertHolds(file, records, LogTest::record);
  }

  private static void assertHolds(Path file, int records, LongFunction<LogRecord> expected) {
    try (LogReader log = LogReader.open(file)) {
      assertEquals(records, log.size());
      LogRecord read = record(2);
      for (int tick = 0; tick < records; tick++) {
        assertTrue(log.next(read));
        assertArrayEquals(bytes(expected.apply(tick)), bytes(read));
      }
      assertFalse(log.next(read));
    }
  }

  private static String refusal(Path file) {
    return assertThrows(BadInputException.class, () -> assertHolds(file, 3)).getMessage();
  }

  @Test
  void theStoredLogOfFormatOneOpens() {
    assertHolds(STORED, 3, LogTest::formatOneRecord);
    try (LogReader log = LogReader.open(STORED)) {
      LogHeader header = log.header();
      assertEquals(1, header.revision());
      assertArrayEquals(HEADER.model(), header.model());
      assertEquals(
          "blindpole 0.1.0 1970-01-01T00:00:01.234Z bänk reference SWINGING 2 true",
          "%s %s %s %s %s %d %b"
              .formatted(
                  header.program(),
                  header.started(),
                  header.source(),
                  header.rig().name(),
                  header.start(),
                  header.retries(),
                  header.homes()));
    }
  }

  @Test
  void recordsSurviveSeveralTurnsOfTheRing() {
    assertHolds(write(3 * LogWriter.capacity(HEADER) + 7), 3 * LogWriter.capacity(HEADER) + 7);
  }

  @Test
  void aLogCutShortOpensUpToItsLastWholeRecord() throws IOException {
    Path file = write(3);
    byte[] whole = Files.readAllBytes(file);
    for (int lost = 1; lost <= 3 * LogFormat.RECORD_BYTES; lost += 19) {
      byte[] left = Arrays.copyOf(whole, whole.length - lost);
      int records = 3 - Math.ceilDiv(lost, LogFormat.RECORD_BYTES);
      assertHolds(Files.write(file, left), records);
      // A power cut can leave the file's size ahead of its blocks.
      assertHolds(Files.write(file, new byte[100_000], APPEND), records);
    }
  }

  @Test
  void aReaderFollowsAGrowingLogAndSeeks() throws IOException {
    byte[] whole = Files.readAllBytes(write(1000));
    int cut = whole.length - 600 * LogFormat.RECORD_BYTES + 5;
    Path file = Files.write(folder.resolve("growing"), Arrays.copyOf(whole, cut));
    try (LogReader log = LogReader.open(file)) {
      LogRecord read = new LogRecord();
      log.seek(399);
      assertTrue(log.next(read));
      assertFalse(log.next(read));
      Files.write(file, Arrays.copyOfRange(whole, cut, whole.length), APPEND);
      assertTrue(log.next(read));
      assertEquals(400, read.tick);
      assertEquals(1000, log.size());
      assertEquals(Model.REVISION, log.header().revision());
    }
  }

  @Test
  void damageAndOtherFilesAreNamed() throws IOException {
    Path file = write(3);
    byte[] whole = Files.readAllBytes(file);
    assertTrue(refusal(spoil(file, whole, 0)).contains("not a flight log"));
    assertTrue(refusal(spoil(file, whole, 16)).contains("newer than this program's"));
    assertTrue(refusal(spoil(file, whole, 300)).contains("header is damaged"));
    assertTrue(refusal(Files.write(file, Arrays.copyOf(whole, 20))).contains("cut short"));
    assertTrue(refusal(folder.resolve("absent")).contains("no such file"));
  }

  private static List<Long> survivors(Path file, String expectedLoss) {
    try (LogReader log = LogReader.open(file)) {
      Losses losses = new Losses(log);
      List<Long> ticks = new ArrayList<>();
      for (LogRecord read = new LogRecord(); losses.next(read); ticks.add(read.tick)) {
        assertArrayEquals(bytes(record(read.tick)), bytes(read));
      }
      assertTrue(String.valueOf(losses.describe()).matches(expectedLoss), losses.describe());
      for (int i = 0; i < ticks.size(); i += 97) {
        LogRecord found = new LogRecord();
        log.seekTime(record(ticks.get(i)).seconds());
        assertTrue(log.next(found));
        assertEquals(ticks.get(i), found.tick);
      }
      return ticks;
    }
  }

  /** The file with {@code length} bytes from {@code at} replaced. */
  private Path spliced(byte[] whole, int at, int length, byte[] others) throws IOException {
    Path file = Files.write(folder.resolve("spliced"), Arrays.copyOf(whole, at));
    Files.write(file, others, APPEND);
    return Files.write(file, Arrays.copyOfRange(whole, at + length, whole.length), APPEND);
  }

  @Test
  void lostOrAddedBytesCostOnlyTheRecordsThatTheyTouch() throws IOException {
    int size = LogFormat.RECORD_BYTES;
    byte[] whole = Files.readAllBytes(write(1500));
    int start = whole.length - 1500 * size;
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      int first = random.nextInt(1400);
      int last = first + random.nextInt(2) * random.nextInt(90);
      int at = first * size + random.nextInt(8, size / 2);
      int end = last * size + random.nextInt(size / 2, size);
      byte[] noise = new byte[random.nextInt(2) * random.nextInt(600 * size)];
      random.nextBytes(noise);
      assertEquals(
          LongStream.range(0, 1500).filter(tick -> tick < first || tick > last).boxed().toList(),
          survivors(
              spliced(whole, start + at, end - at, noise),
              (last - first + 1) + " records? (damaged|missing) between .*"));
    }
  }

  @Test
  void eachKindOfLossIsToldWithItsPlace() throws IOException {
    int size = LogFormat.RECORD_BYTES;
    byte[] whole = Files.readAllBytes(write(1000));
    int half = whole.length - 500 * size;
    survivors(spliced(whole, 0, 0, new byte[0]), "null");
    survivors(spliced(whole, whole.length - 9, 9, new byte[0]), "null");
    survivors(spliced(whole, half + 7, 1, new byte[0]), "1 record damaged between 4.99 and 5.01 s");
    survivors(
        spliced(whole, half, 2 * size, new byte[0]), "2 records missing between 4.99 and 5.02 s");
    survivors(spliced(whole, half, 0, new byte[3]), "stray bytes passed over: 3");
    survivors(
        spliced(whole, half, 500 * size, new byte[500 * size]),
        "500 records unreadable at the end, after 4.99 s");
  }

  private static Path spoil(Path file, byte[] whole, int at) throws IOException {
    byte[] spoilt = whole.clone();
    spoilt[at] ^= 1;
    return Files.write(file, spoilt);
  }

  @Test
  void aLogIsNeverOverwritten() {
    Path file = write(3);
    assertThrows(BadInputException.class, () -> LogWriter.create(file, HEADER));
    assertHolds(file, 3);
  }

  @Test
  void aStalledDiskCostsRecordsAndNoTime() throws IOException {
    Semaphore writes = new Semaphore(1);
    OutputStream disk =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            writes.acquireUninterruptibly();
          }
        };
    LogWriter log = new LogWriter(disk, HEADER);
    for (int tick = 0; tick < LogWriter.capacity(HEADER) + 100; tick++) {
      log.append(record(tick));
    }
    writes.release(LogWriter.capacity(HEADER));
    log.close();
    assertEquals(100, log.dropped());
  }

  @Test
  void aFullDiskIsReportedAndNeverWaitedFor() throws IOException {
    OutputStream disk =
        new OutputStream() {
          private int free = LogFormat.encode(HEADER).length;

          @Override
          public void write(int oneByte) throws IOException {
            if (free-- <= 0) {
              throw new IOException("No space left on device");
            }
          }
        };
    LogWriter log = new LogWriter(disk, HEADER);
    for (int tick = 0; tick < 2 * LogWriter.capacity(HEADER); tick++) {
      log.awaitRoom();
      log.append(record(tick));
    }
    log.close();
    assertEquals(2L * LogWriter.capacity(HEADER), log.dropped());
    assertEquals("No space left on device", log.failure().getMessage());
  }
}
