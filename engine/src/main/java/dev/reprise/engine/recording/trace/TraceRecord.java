package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.encoding.value.Bits;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One record of the scheduler trace. Node and input indexes count within the record's rank. */
public sealed interface TraceRecord {
  int BYTES = 40;

  long step();

  int rank();

  byte[] encode();

  /** The start of a step. */
  record Boundary(long step, long clockNs, int rank) implements TraceRecord {
    static final int KIND = 3;

    @Override
    public byte[] encode() {
      return pack(step, clockNs, 0, 0, 0, KIND, rank);
    }
  }

  /**
   * @param timeNs when the fire was due
   * @param discarded whether its outputs were thrown away
   */
  record Fire(
      long step, long timeNs, long durationNs, int node, int level, int rank, boolean discarded)
      implements TraceRecord {
    static final int KIND = 1;

    @Override
    public byte[] encode() {
      return pack(
          step, timeNs, durationNs, node, level, KIND, discarded ? rank | Integer.MIN_VALUE : rank);
    }
  }

  /**
   * @param sequence the frame's place in its topic, or {@link #NO_FRAME}
   * @param repeats how many identical reads this stands for; 0 means 1
   */
  record Read(
      long step,
      long sequence,
      int popped,
      int repeats,
      int node,
      int input,
      int role,
      int outcome,
      int rank)
      implements TraceRecord {
    static final int KIND = 6;
    public static final long NO_FRAME = -1;

    public static final int SERVED = 1;
    public static final int HELD = 2;
    public static final int NONE = 3;

    /** The sequence is that of the newest of the popped frames, and the node got them all. */
    public static final int DRAINED_BATCH = 4;

    public static final int DECIMATED = 5;

    /** A hole in the log. */
    public static final int TRUNCATED = 6;

    /** Names the writer of the next read, by a token that takes the place of the counts. */
    public static final int PRODUCER = 7;

    /** One more frame that the next read consumed. */
    public static final int BATCH_FRAME = 8;

    public static final int ROLE_DRAIN = 1;
    public static final int ROLE_BODY = 2;
    public static final int ROLE_PEEK = 3;

    @Override
    public byte[] encode() {
      long counts = ((long) repeats << 32) | Integer.toUnsignedLong(popped);
      return pack(step, sequence, counts, node, (input << 16) | (role << 14) | outcome, KIND, rank);
    }
  }

  /**
   * A lost worker (kind 2), or a kind that is corrupt or reserved.
   *
   * @param rank for a lost worker its own, whoever reported it
   */
  record Other(long step, int kind, int rank) implements TraceRecord {
    public static final int DEPARTURE = 2;

    public String problem() {
      return kind == DEPARTURE
          ? "a worker was lost at step " + step + " (rank " + Integer.toUnsignedString(rank) + ")"
          : "the trace holds a corrupt or unknown record (kind " + kind + ")";
    }

    @Override
    public byte[] encode() {
      return pack(step, 0, 0, kind == DEPARTURE ? rank : 0, 0, kind, rank);
    }
  }

  /** Whether the record starts a step. This is quicker than decoding it. */
  static boolean isBoundary(MemorySegment data) {
    return data.byteSize() == BYTES && data.get(Bits.INT_LE, 32) == Boundary.KIND;
  }

  /** A record of the wrong length is corrupt, which is kind 0. */
  static TraceRecord decode(MemorySegment data) {
    if (data.byteSize() != BYTES) {
      return new Other(0, 0, 0);
    }
    long step = data.get(Bits.LONG_LE, 0);
    long first = data.get(Bits.LONG_LE, 8);
    long second = data.get(Bits.LONG_LE, 16);
    int node = data.get(Bits.INT_LE, 24);
    int detail = data.get(Bits.INT_LE, 28);
    int kind = data.get(Bits.INT_LE, 32);
    int rank = data.get(Bits.INT_LE, 36);
    return switch (kind) {
      case Fire.KIND ->
          new Fire(step, first, second, node, detail, rank & Integer.MAX_VALUE, rank < 0);
      case Boundary.KIND -> new Boundary(step, first, rank);
      case Read.KIND ->
          new Read(
              step,
              first,
              (int) second,
              (int) (second >>> 32),
              node,
              detail >>> 16,
              (detail >>> 14) & 3,
              detail & 0x3FFF,
              rank);
      default -> new Other(step, kind, kind == Other.DEPARTURE ? node : rank);
    };
  }

  private static byte[] pack(
      long step, long first, long second, int node, int detail, int kind, int rank) {
    return ByteBuffer.allocate(BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(step)
        .putLong(first)
        .putLong(second)
        .putInt(node)
        .putInt(detail)
        .putInt(kind)
        .putInt(rank)
        .array();
  }
}
