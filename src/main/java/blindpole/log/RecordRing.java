package blindpole.log;

import blindpole.rig.Belief;
import blindpole.rig.State;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Records on their way to the disk, with their fields in the order of {@link LogFormat}. Storing
 * one is a few plain copies, so that the loop leaves the encoding to the log's thread.
 */
final class RecordRing {
  private static final int LONGS = 11;
  private static final int BYTES = 6;

  /** The floats before the bytes, and with the belief's after them. */
  private static final int FIRST_FLOATS = 9;

  private static final int FLOATS = FIRST_FLOATS + 7;

  private final long[] longs;
  private final float[] floats;
  private final byte[] bytes;

  RecordRing(int slots) {
    longs = new long[slots * LONGS];
    floats = new float[slots * FLOATS];
    bytes = new byte[slots * BYTES];
  }

  void store(LogRecord record, int slot) {
    storeLongs(record, slot * LONGS);
    storeFloats(record, slot * FLOATS);
    storeBytes(record, slot * BYTES);
  }

  /** Writes a record at the buffer's position, all but its checksum. */
  void encode(int slot, ByteBuffer out) {
    for (int i = 0; i < LONGS; i++) {
      out.putLong(longs[slot * LONGS + i]);
    }
    for (int i = 0; i < FLOATS; i++) {
      if (i == FIRST_FLOATS) {
        out.put(bytes, slot * BYTES, BYTES);
      }
      out.putFloat(floats[slot * FLOATS + i]);
    }
  }

  private void storeLongs(LogRecord record, int at) {
    longs[at++] = record.tick;
    longs[at++] = record.timeNanos;
    longs[at++] = record.latenessNanos;
    longs[at++] = record.sample.timeNanos;
    longs[at++] = record.sample.counts;
    longs[at++] = Double.doubleToRawLongBits(record.sample.positionM);
    longs[at++] = Double.doubleToRawLongBits(record.positionM);
    longs[at++] = Double.doubleToRawLongBits(record.setPointM);
    longs[at++] = Double.doubleToRawLongBits(record.askedN);
    longs[at++] = Double.doubleToRawLongBits(record.permittedN);
    longs[at] = Double.doubleToRawLongBits(record.appliedN);
  }

  private void storeFloats(LogRecord record, int from) {
    int at = store(record.truth, store(record.estimate, from));
    Belief belief = record.belief;
    floats[at++] = (float) record.innovationM;
    floats[at++] = (float) belief.gainPerKg;
    floats[at++] = (float) belief.reachM;
    floats[at++] = (float) belief.pendulumLengthM;
    floats[at++] = (float) belief.dryMPerS2;
    floats[at++] = (float) belief.viscousPerS;
    floats[at++] = (float) belief.biasMPerS2;
    floats[at] = (float) belief.latenessS;
  }

  private int store(State state, int at) {
    floats[at + State.X] = (float) state.x;
    floats[at + State.SPEED] = (float) state.speed;
    floats[at + State.ANGLE] = (float) state.angle;
    floats[at + State.RATE] = (float) state.rate;
    return at + State.SIZE;
  }

  private void storeBytes(LogRecord record, int at) {
    int flags =
        (record.sample.fresh ? LogFormat.FRESH : 0)
            | (record.lowering ? LogFormat.LOWERING : 0)
            | (record.cut ? LogFormat.CUT : 0)
            | (record.braking ? LogFormat.BRAKING : 0)
            | (record.guest ? LogFormat.GUEST : 0)
            | (record.hushing ? LogFormat.HUSHING : 0)
            | (record.resting ? LogFormat.RESTING : 0);
    bytes[at++] = (byte) flags;
    bytes[at++] = (byte) record.sample.limitSwitch;
    bytes[at++] = code(record.sample.fault);
    bytes[at++] = code(record.phase);
    bytes[at++] = code(record.fault);
    bytes[at] = code(record.loss);
  }

  @SuppressWarnings("EnumOrdinal") // The header says which name each code has.
  private static byte code(@Nullable Enum<?> constant) {
    return (byte) (constant == null ? -1 : constant.ordinal());
  }
}
