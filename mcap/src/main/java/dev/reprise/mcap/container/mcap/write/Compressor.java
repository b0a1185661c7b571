package dev.reprise.mcap.container.mcap.write;

import com.github.luben.zstd.Zstd;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.xxhash.XXHashFactory;

/** Compresses chunks into a buffer that it reuses. */
final class Compressor implements AutoCloseable {
  /** The fastest ordinary level: a recorder has to keep up with its graph. */
  private static final int ZSTD_LEVEL = 1;

  private static final long UNKNOWN_SIZE = -1;

  private final Compression compression;
  private final RecordBuffer output = new RecordBuffer();

  Compressor(Compression compression) {
    this.compression = compression;
  }

  String storedName() {
    return compression.storedName();
  }

  /** Takes native memory. The result is valid until the next call. */
  MemorySegment compress(MemorySegment records) {
    output.clear();
    return switch (compression) {
      case NONE -> records;
      case ZSTD -> zstd(records);
      case LZ4 -> lz4(records);
    };
  }

  private MemorySegment zstd(MemorySegment records) {
    MemorySegment room = output.room(Zstd.compressBound(records.byteSize()));
    long result =
        Zstd.compressUnsafe(
            room.address(), room.byteSize(), records.address(), records.byteSize(), ZSTD_LEVEL);
    if (Zstd.isError(result)) {
      throw new RecordingException(
          "Cannot compress a chunk with zstd: " + Zstd.getErrorName(result) + ".");
    }
    return room.asSlice(0, result);
  }

  private MemorySegment lz4(MemorySegment records) {
    OutputStream sink =
        new OutputStream() {
          @Override
          public void write(int value) {
            output.u8(value);
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            output.raw(MemorySegment.ofArray(bytes).asSlice(offset, length));
          }
        };
    try (OutputStream frame =
        new LZ4FrameOutputStream(
            sink,
            LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
            UNKNOWN_SIZE,
            LZ4Factory.safeInstance().fastCompressor(),
            XXHashFactory.safeInstance().hash32(),
            LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE)) {
      byte[] piece = new byte[8 << 10];
      for (ByteBuffer source = records.asByteBuffer(); source.hasRemaining(); ) {
        int length = Math.min(piece.length, source.remaining());
        source.get(piece, 0, length);
        frame.write(piece, 0, length);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return output.content();
  }

  @Override
  public void close() {
    output.close();
  }
}
