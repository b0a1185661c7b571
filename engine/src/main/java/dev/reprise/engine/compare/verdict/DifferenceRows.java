package dev.reprise.engine.compare.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.io.TemporaryFile;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row for each difference of one comparison, in the order found. They are kept in a temporary
 * file that has no name, and that goes when this object does.
 */
public final class DifferenceRows {
  private static final int BLOCK_BYTES = 64 << 10;

  public enum Status {
    DIVERGED,
    TOLERATED,
    IGNORED,
    /** Only the baseline has the frame. */
    MISSING,
    /** Only the candidate has the frame. */
    EXTRA,
    /** Awaits a metric on the whole run, and fails if its frame does. */
    BY_TRAJECTORY
  }

  /**
   * @param frame its index in the baseline, or for an extra frame in the candidate
   * @param timeNs that frame's log time, which has no sign
   * @param field empty where the row is about the whole frame
   * @param baseline a Double, a Float, a BigInteger or a String; null where absent
   */
  public record Row(
      String topic,
      long frame,
      long timeNs,
      String field,
      @Nullable Object baseline,
      @Nullable Object candidate,
      Status status) {}

  private final ByteArrayOutputStream block = new ByteArrayOutputStream();
  private final DataOutputStream out = new DataOutputStream(block);
  private @Nullable TemporaryFile file;

  public void add(Row row) {
    try {
      write(row.topic());
      out.writeLong(row.frame());
      out.writeLong(row.timeNs());
      write(row.field());
      write(row.baseline());
      write(row.candidate());
      out.writeByte(Arrays.binarySearch(Status.values(), row.status()));
      if (block.size() >= BLOCK_BYTES) {
        file = file == null ? new TemporaryFile(Path.of("the differences"), _ -> {}) : file;
        file.append(ByteBuffer.allocate(Integer.BYTES).putInt(block.size()).array(), Integer.BYTES);
        file.append(block.toByteArray(), block.size());
        block.reset();
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("keep the differences in the temporary folder", failure);
    }
  }

  @FunctionalInterface
  public interface Sink {
    void accept(Row row) throws IOException;
  }

  public void forEach(Sink sink) throws IOException {
    for (long fileOffset = 0; file != null && fileOffset < file.sizeBytes(); ) {
      int length = ByteBuffer.wrap(file.bytes(fileOffset, Integer.BYTES)).getInt();
      read(ByteBuffer.wrap(file.bytes(fileOffset + Integer.BYTES, length)), sink);
      fileOffset += Integer.BYTES + length;
    }
    read(ByteBuffer.wrap(block.toByteArray()), sink);
  }

  private static void read(ByteBuffer in, Sink sink) throws IOException {
    while (in.hasRemaining()) {
      sink.accept(
          new Row(
              String.valueOf(cell(in)),
              in.getLong(),
              in.getLong(),
              String.valueOf(cell(in)),
              cell(in),
              cell(in),
              Status.values()[in.get()]));
    }
  }

  private void write(@Nullable Object cell) throws IOException {
    switch (cell) {
      case null -> out.writeByte(0);
      case Double number -> {
        out.writeByte('D');
        out.writeDouble(number);
      }
      case Float number -> {
        out.writeByte('F');
        out.writeFloat(number);
      }
      case BigInteger number -> write('I', number.toByteArray());
      default -> write('T', cell.toString().getBytes(UTF_8));
    }
  }

  private void write(char kind, byte[] bytes) throws IOException {
    out.writeByte(kind);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static @Nullable Object cell(ByteBuffer in) {
    return switch (in.get()) {
      case 'D' -> Double.valueOf(in.getDouble());
      case 'F' -> Float.valueOf(in.getFloat());
      case 'I' -> new BigInteger(bytes(in));
      case 'T' -> new String(bytes(in), UTF_8);
      default -> null;
    };
  }

  private static byte[] bytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
