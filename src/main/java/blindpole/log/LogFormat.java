package blindpole.log;

import static java.nio.charset.StandardCharsets.US_ASCII;

import blindpole.rig.BadInputException;
import blindpole.rig.Belief;
import blindpole.rig.Fault;
import blindpole.rig.Loss;
import blindpole.rig.Phase;
import blindpole.rig.RigFile;
import blindpole.rig.Start;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a flight log; docs/formats.md gives the layout. A header lists the names of the
 * phases, faults and losses, so that the codes in its records outlive any change to those lists.
 *
 * @param headerBytes where the first record starts
 */
record LogFormat(
    int version,
    LogHeader header,
    int headerBytes,
    List<Phase> phases,
    List<Fault> faults,
    List<Loss> losses) {
  static final int RECORD_BYTES = 162;

  /** A record of format 1 is the start of today's. */
  private static final int FORMAT_1_RECORD_BYTES = 133;

  private static final byte[] MAGIC = "BLINDPOLE-LOG\n".getBytes(US_ASCII);
  private static final int VERSION = 2;
  static final int PREFIX_BYTES = MAGIC.length + 3 * Integer.BYTES;
  private static final int LONGEST_HEADER_BYTES = 32 << 20;

  /** Enough for 17 years at 2 kHz. */
  private static final int TICK_BITS = 40;

  static final int FRESH = 1;
  static final int LOWERING = 2;
  static final int CUT = 4;
  static final int BRAKING = 8;
  static final int GUEST = 16;
  static final int RESTING = 32;
  static final int HUSHING = 64;

  static byte[] encode(LogHeader header) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(names(Phase.values()));
    out.writeUTF(names(Fault.values()));
    out.writeUTF(header.program());
    out.writeLong(header.started().toEpochMilli());
    out.writeUTF(header.source());
    out.writeUTF(RigFile.format(header.rig()));
    out.writeInt(header.model().length);
    out.write(header.model());
    out.writeUTF(header.start().name());
    out.writeInt(header.retries());
    out.writeBoolean(header.homes());
    out.writeInt(header.revision());
    out.writeUTF(names(Loss.values()));
    byte[] body = bytes.toByteArray();
    return ByteBuffer.allocate(PREFIX_BYTES + body.length)
        .put(MAGIC)
        .putInt(VERSION)
        .putInt(body.length)
        .putInt(checksum(new CRC32(), body, 0, body.length))
        .put(body)
        .array();
  }

  /** Reads the header at the start of {@code stream}; {@code source} names it in messages. */
  static LogFormat decode(String source, InputStream stream) throws IOException {
    if (!beginsLikeALog(stream)) {
      throw new BadInputException(source + ": not a flight log; `blindpole run` writes one");
    }
    try {
      DataInputStream prefix = new DataInputStream(stream);
      int version = prefix.readInt();
      if (version > VERSION) {
        throw new BadInputException(
            "%s: log format %d is newer than this program's %d; upgrade blindpole"
                .formatted(source, version, VERSION));
      }
      int length = Math.clamp(prefix.readInt(), 0, LONGEST_HEADER_BYTES);
      int checksum = prefix.readInt();
      byte[] body = stream.readNBytes(length);
      if (checksum != checksum(new CRC32(), body, 0, body.length)) {
        throw new EOFException();
      }
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(body));
      List<Phase> phases = constants(Phase.class, in.readUTF());
      List<Fault> faults = constants(Fault.class, in.readUTF());
      LogHeader header =
          new LogHeader(
              in.readUTF(),
              Instant.ofEpochMilli(in.readLong()),
              in.readUTF(),
              RigFile.parse(source, in.readUTF()),
              in.readNBytes(in.readInt()),
              Start.valueOf(in.readUTF()),
              in.readInt(),
              in.readBoolean(),
              version == 1 ? 1 : in.readInt());
      List<Loss> losses = version == 1 ? List.of() : constants(Loss.class, in.readUTF());
      return new LogFormat(version, header, PREFIX_BYTES + length, phases, faults, losses);
    } catch (EOFException e) {
      throw new BadInputException(source + ": the log's header is damaged or cut short");
    } catch (IllegalArgumentException e) {
      throw new BadInputException(source + ": the log is from a newer program; upgrade blindpole");
    }
  }

  static boolean beginsLikeALog(InputStream stream) throws IOException {
    return Arrays.equals(stream.readNBytes(MAGIC.length), MAGIC);
  }

  int recordBytes() {
    return version == 1 ? FORMAT_1_RECORD_BYTES : RECORD_BYTES;
  }

  /** Reads the record at the buffer's position. */
  void get(ByteBuffer in, LogRecord record) {
    record.tick = in.getLong();
    record.timeNanos = in.getLong();
    record.latenessNanos = in.getLong();
    record.sample.timeNanos = in.getLong();
    record.sample.counts = in.getLong();
    record.sample.positionM = in.getDouble();
    record.positionM = in.getDouble();
    record.setPointM = in.getDouble();
    record.askedN = in.getDouble();
    record.permittedN = in.getDouble();
    record.appliedN = in.getDouble();
    record.estimate.set(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
    record.truth.set(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
    record.innovationM = in.getFloat();
    int flags = in.get();
    record.sample.fresh = (flags & FRESH) != 0;
    record.lowering = (flags & LOWERING) != 0;
    record.cut = (flags & CUT) != 0;
    record.braking = (flags & BRAKING) != 0;
    record.guest = (flags & GUEST) != 0;
    record.hushing = (flags & HUSHING) != 0;
    record.resting = (flags & RESTING) != 0;
    record.sample.limitSwitch = in.get();
    record.sample.fault = named(faults, in.get());
    record.phase = phases.get(in.get());
    record.fault = named(faults, in.get());
    if (version == 1) {
      record.loss = null;
      record.belief.clear();
    } else {
      record.loss = named(losses, in.get());
      get(in, record.belief);
    }
  }

  /** Adds the checksum to the record that ends at the buffer's position. */
  static void seal(CRC32 crc, ByteBuffer bytes) {
    int length = RECORD_BYTES - Integer.BYTES;
    bytes.putInt(
        checksum(crc, bytes.array(), bytes.arrayOffset() + bytes.position() - length, length));
  }

  /** Whether a record begins at {@code offset}. */
  boolean isWhole(CRC32 crc, ByteBuffer bytes, int offset) {
    int length = recordBytes() - Integer.BYTES;
    // A search tries every offset, so noise and unwritten blocks are told without a checksum.
    long tick = bytes.getLong(offset);
    boolean blank = tick == 0 && bytes.getLong(offset + length - Integer.BYTES) == 0;
    return !blank
        && tick >>> TICK_BITS == 0
        && bytes.getInt(offset + length)
            == checksum(crc, bytes.array(), bytes.arrayOffset() + offset, length);
  }

  private static void get(ByteBuffer in, Belief belief) {
    belief.gainPerKg = in.getFloat();
    belief.reachM = in.getFloat();
    belief.pendulumLengthM = in.getFloat();
    belief.dryMPerS2 = in.getFloat();
    belief.viscousPerS = in.getFloat();
    belief.biasMPerS2 = in.getFloat();
    belief.latenessS = in.getFloat();
  }

  private static <E> @Nullable E named(List<E> constants, byte code) {
    return code < 0 ? null : constants.get(code);
  }

  private static String names(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Enum::name).collect(Collectors.joining(" "));
  }

  private static <E extends Enum<E>> List<E> constants(Class<E> type, String names) {
    return Arrays.stream(names.split(" ")).map(name -> Enum.valueOf(type, name)).toList();
  }

  private static int checksum(CRC32 crc, byte[] bytes, int offset, int length) {
    crc.reset();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
