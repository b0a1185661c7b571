package dev.reprise.mcap.container.mcap.write;

import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** The messages not yet written, with their index entries. */
final class OpenChunk implements AutoCloseable {
  /** One channel's log times and record offsets, in pairs. */
  private static final class Entries {
    long[] values = new long[16];
    int size;

    void add(long logTimeNs, long recordOffset) {
      if (size == values.length) {
        values = Arrays.copyOf(values, size * 2);
      }
      values[size++] = logTimeNs;
      values[size++] = recordOffset;
    }
  }

  private final RecordBuffer messages = new RecordBuffer();
  private final RecordBuffer scratch = new RecordBuffer();
  private final List<Entries> entriesByChannel = new ArrayList<>();
  private final Compressor compressor;
  private long startNs = -1;
  private long endNs;

  OpenChunk(Compression compression) {
    compressor = new Compressor(compression);
  }

  long sizeBytes() {
    return messages.sizeBytes();
  }

  void add(int channelId, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data) {
    long recordOffset = messages.sizeBytes();
    try {
      messages
          .begin(Mcap.MESSAGE)
          .u16(channelId)
          .u32(sequence)
          .u64(logTimeNs)
          .u64(publishTimeNs)
          .raw(data)
          .end();
    } catch (RuntimeException e) {
      // The caller's segment may be closed; half a record would spoil the whole chunk.
      messages.truncate(recordOffset);
      throw e;
    }
    while (entriesByChannel.size() <= channelId) {
      entriesByChannel.add(new Entries());
    }
    entriesByChannel.get(channelId).add(logTimeNs, recordOffset);
    startNs = Long.compareUnsigned(logTimeNs, startNs) < 0 ? logTimeNs : startNs;
    endNs = Long.compareUnsigned(logTimeNs, endNs) > 0 ? logTimeNs : endNs;
  }

  /** Writes the chunk and its message indexes, and starts afresh. */
  McapRecord.ChunkIndex writeTo(OutputFile file) {
    MemorySegment records = messages.content();
    CRC32 crc = new CRC32();
    crc.update(records.asByteBuffer());
    MemorySegment stored = compressor.compress(records);
    scratch
        .clear()
        .u64(startNs)
        .u64(endNs)
        .u64(records.byteSize())
        .u32(crc.getValue())
        .string(compressor.storedName())
        .u64(stored.byteSize());
    long chunkOffset = file.fileOffset();
    file.writePrefix(Mcap.CHUNK, scratch.sizeBytes() + stored.byteSize());
    file.write(scratch.content());
    file.write(stored);
    long indexesOffset = file.fileOffset();
    Map<Integer, Long> indexOffsets = writeMessageIndexes(file);
    var index =
        new McapRecord.ChunkIndex(
            startNs,
            endNs,
            chunkOffset,
            indexesOffset - chunkOffset,
            indexOffsets,
            file.fileOffset() - indexesOffset,
            compressor.storedName(),
            stored.byteSize(),
            records.byteSize());
    messages.clear();
    startNs = -1;
    endNs = 0;
    return index;
  }

  private Map<Integer, Long> writeMessageIndexes(OutputFile file) {
    Map<Integer, Long> offsets = new LinkedHashMap<>();
    for (int channelId = 0; channelId < entriesByChannel.size(); channelId++) {
      Entries entries = entriesByChannel.get(channelId);
      if (entries.size > 0) {
        offsets.put(channelId, file.fileOffset());
        scratch
            .clear()
            .begin(Mcap.MESSAGE_INDEX)
            .u16(channelId)
            .u32((long) entries.size * Long.BYTES);
        for (int i = 0; i < entries.size; i++) {
          scratch.u64(entries.values[i]);
        }
        scratch.end();
        file.write(scratch.content());
        entries.size = 0;
      }
    }
    return offsets;
  }

  @Override
  public void close() {
    messages.close();
    scratch.close();
    compressor.close();
  }
}
