package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import java.lang.foreign.MemorySegment;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.xxhash.XXHashFactory;

/**
 * Decompresses the LZ4 frame format. The frame reader of lz4-java refuses blocks that refer back to
 * earlier ones, which is what liblz4 writes by default. Its native library is not used, because a
 * process that is killed leaves that in the temporary folder.
 */
public final class Lz4Frames {
  private static final int MAGIC = 0x184D2204;
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;
  private static final int VERSION_MASK = 0xC0;
  private static final int VERSION_1 = 0x40;
  private static final int INDEPENDENT_BLOCKS = 0x20;
  private static final int BLOCK_CHECKSUMS = 0x10;
  private static final int CONTENT_SIZE = 0x08;
  private static final int CONTENT_CHECKSUM = 0x04;
  private static final int DICTIONARY = 0x01;
  private static final int MIN_MATCH_BYTES = 4;
  private static final int LENGTH_CONTINUES = 15;

  private final RecordFields in;
  private final MemorySegment target;
  private final FilePosition place;
  private long writtenBytes;

  private Lz4Frames(MemorySegment source, MemorySegment target, FilePosition place) {
    in = new RecordFields(source, place);
    this.target = target;
    this.place = place;
  }

  /** Returns the part of {@code target} that was filled. */
  public static MemorySegment decompress(
      MemorySegment source, MemorySegment target, FilePosition place) {
    Lz4Frames frames = new Lz4Frames(source, target, place);
    try {
      while (frames.in.remainingBytes() > 0) {
        frames.readFrame();
      }
    } catch (LZ4Exception | IndexOutOfBoundsException _) {
      throw frames.invalid("a block is malformed, or larger than declared");
    }
    return target.asSlice(0, frames.writtenBytes);
  }

  private void readFrame() {
    int magic = in.bits32();
    if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
      in.slice(in.u32());
      return;
    }
    int flags = in.u8();
    if (magic != MAGIC || (flags & (VERSION_MASK | DICTIONARY)) != VERSION_1) {
      throw invalid("it does not start with a frame header");
    }
    // The block size, content size and header checksum: the chunk's own size stands in for them.
    in.slice((flags & CONTENT_SIZE) != 0 ? 10 : 2);
    long frameStart = writtenBytes;
    for (int header = in.bits32(); header != 0; header = in.bits32()) {
      MemorySegment block = in.slice(header & Integer.MAX_VALUE);
      if ((flags & BLOCK_CHECKSUMS) != 0) {
        requireChecksum(block);
      }
      if (header < 0) {
        copy(block, 0, block.byteSize());
      } else if ((flags & INDEPENDENT_BLOCKS) != 0 || writtenBytes == frameStart) {
        writtenBytes +=
            LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(
                    block.asByteBuffer(),
                    0,
                    (int) block.byteSize(),
                    target.asByteBuffer(),
                    (int) writtenBytes,
                    (int) (target.byteSize() - writtenBytes));
      } else {
        readLinkedBlock(block);
      }
    }
    if ((flags & CONTENT_CHECKSUM) != 0) {
      requireChecksum(target.asSlice(frameStart, writtenBytes - frameStart));
    }
  }

  private void readLinkedBlock(MemorySegment block) {
    RecordFields sequences = new RecordFields(block, place);
    while (true) {
      int token = sequences.u8();
      long literalBytes = length(token >>> 4, sequences);
      copy(sequences.slice(literalBytes), 0, literalBytes);
      if (sequences.remainingBytes() == 0) {
        return;
      }
      int distance = sequences.u16();
      if (distance == 0) {
        throw invalid("a match refers to itself");
      }
      long matchStart = writtenBytes - distance;
      long matchEnd = writtenBytes + MIN_MATCH_BYTES + length(token & 0xF, sequences);
      // A match may overlap its own output, and then repeats; each round doubles what can be
      // copied.
      while (writtenBytes < matchEnd) {
        copy(target, matchStart, Math.min(writtenBytes - matchStart, matchEnd - writtenBytes));
      }
    }
  }

  private static long length(int nibble, RecordFields sequences) {
    long length = nibble;
    if (nibble == LENGTH_CONTINUES) {
      int more;
      do {
        more = sequences.u8();
        length += more;
      } while (more == 0xFF);
    }
    return length;
  }

  private void copy(MemorySegment source, long sourceOffset, long length) {
    MemorySegment.copy(source, sourceOffset, target, writtenBytes, length);
    writtenBytes += length;
  }

  private void requireChecksum(MemorySegment bytes) {
    if (in.bits32() != XXHashFactory.safeInstance().hash32().hash(bytes.asByteBuffer(), 0)) {
      throw invalid("a checksum does not match");
    }
  }

  private DamageException invalid(String reason) {
    return place.damaged("the chunk's lz4 data cannot be decompressed (" + reason + ")");
  }
}
