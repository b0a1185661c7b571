package dev.reprise.mcap.container.mcap.write;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.io.Limits;
import dev.reprise.mcap.container.mcap.Mcap;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes a chunked, indexed MCAP file with every CRC. Equal calls give equal bytes. Any thread may
 * call it, interrupted or not. A failure to write is a {@link RecordingException}.
 */
public final class McapWriter implements AutoCloseable {
  /** Leaves room under the reader's limit for fields, and for data that grows when compressed. */
  private static final long MAX_CONTENT_BYTES = Limits.RECORD_BYTES - Limits.RECORD_BYTES / 128;

  private final Path path;
  private final int chunkBytes;
  private final OutputFile file;
  private final OpenChunk chunk;
  private final SummaryWriter summary;
  private final RecordBuffer record = new RecordBuffer();
  private final Map<Schema, Integer> schemaIds = new HashMap<>();
  private boolean closed;

  private McapWriter(Path path, OutputFile file, WriterOptions options) {
    this.path = path;
    this.file = file;
    chunkBytes = options.chunkBytes();
    summary = new SummaryWriter(options.firstChannelId());
    chunk = new OpenChunk(options.compression());
    record
        .u64(Mcap.MAGIC)
        .begin(Mcap.HEADER)
        .string(options.profile())
        .string(options.library())
        .end();
    file.write(record.content());
  }

  /** Creates the file, which must not exist. */
  public static McapWriter create(Path path, WriterOptions options) {
    McapWriter writer = new McapWriter(path, new OutputFile(path), options);
    try {
      writer.flush();
    } catch (RecordingException e) {
      writer.close();
      throw e;
    }
    return writer;
  }

  /** Gives a schema the next id, from 1, unless it has one. Needed only to choose their order. */
  public synchronized void addSchema(Schema schema) {
    requireOpen();
    if (!schemaIds.containsKey(schema)) {
      int id = requireId(schemaIds.size() + 1, "schemas");
      requireSize("The schema " + schema.name(), schema.data().length);
      record
          .clear()
          .begin(Mcap.SCHEMA)
          .u16(id)
          .string(schema.name())
          .string(schema.encoding())
          .prefixed(schema.data())
          .end();
      file.write(record.content());
      summary.addSchema(record.content());
      schemaIds.put(schema, id);
    }
  }

  /**
   * Returns the channel's id; they count from {@link WriterOptions#firstChannelId}. Allowed at any
   * time.
   */
  public synchronized int addChannel(
      String topic, String messageEncoding, @Nullable Schema schema, Map<String, String> metadata) {
    requireOpen();
    int id = requireId(summary.nextChannelId(), "channels");
    int schemaId = 0;
    if (schema != null) {
      addSchema(schema);
      schemaId = requireNonNull(schemaIds.get(schema));
    }
    record
        .clear()
        .begin(Mcap.CHANNEL)
        .u16(id)
        .u16(schemaId)
        .string(topic)
        .string(messageEncoding)
        .stringMap(metadata)
        .end();
    file.write(record.content());
    summary.addChannel(record.content());
    return id;
  }

  /** Copies {@code data} at once. Times are unsigned; the low 32 bits of the sequence are kept. */
  public synchronized void write(
      int channelId, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data) {
    requireOpen();
    Objects.checkFromToIndex(summary.firstChannelId(), channelId, summary.nextChannelId() - 1);
    requireSize("A frame", data.byteSize());
    if (chunk.sizeBytes() + data.byteSize() > MAX_CONTENT_BYTES) {
      flush();
    }
    chunk.add(channelId, sequence, logTimeNs, publishTimeNs, data);
    summary.countMessage(channelId);
    if (chunk.sizeBytes() >= chunkBytes) {
      flush();
    }
  }

  /** Closes the open chunk and stores a file after it, with no creation time. */
  public void attach(String name, String mediaType, long logTimeNs, byte[] data) {
    attach(name, mediaType, logTimeNs, 0, data);
  }

  public synchronized void attach(
      String name, String mediaType, long logTimeNs, long createTimeNs, byte[] data) {
    requireSize("The attachment " + name, data.length);
    flush();
    record.clear().u64(logTimeNs).u64(createTimeNs).string(name).string(mediaType).u64(data.length);
    CRC32 crc = new CRC32();
    crc.update(record.content().asByteBuffer());
    crc.update(data);
    long fileOffset = file.fileOffset();
    file.writePrefix(Mcap.ATTACHMENT, record.sizeBytes() + data.length + Integer.BYTES);
    file.write(record.content());
    file.write(MemorySegment.ofArray(data));
    file.write(record.clear().u32(crc.getValue()).content());
    file.flush();
    summary.addAttachment(
        new McapRecord.AttachmentIndex(
            fileOffset,
            file.fileOffset() - fileOffset,
            logTimeNs,
            createTimeNs,
            data.length,
            name,
            mediaType));
  }

  /** Stores a named set of text pairs. */
  public synchronized void addMetadata(String name, Map<String, String> values) {
    requireOpen();
    record.clear().begin(Mcap.METADATA).string(name).stringMap(values).end();
    summary.addMetadata(new McapRecord.MetadataIndex(file.fileOffset(), record.sizeBytes(), name));
    file.write(record.content());
  }

  /** Closes the open chunk and hands all to the system, so that it outlives this process. */
  public synchronized void flush() {
    requireOpen();
    if (chunk.sizeBytes() > 0) {
      summary.addChunk(chunk.writeTo(file));
    }
    file.flush();
  }

  /** Writes the summary and footer, waits until all is on disk, and closes. */
  public synchronized void finish() {
    flush();
    summary.writeTo(file);
    file.force();
    close();
  }

  /** Without {@link #finish}, keeps every frame but leaves a file that reads as cut short. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    try (file;
        chunk;
        summary;
        record) {
      if (!file.hasFailed()) {
        flush();
      }
    } finally {
      closed = true;
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The writer of " + path + " is closed");
    }
    file.requireSound();
  }

  private int requireId(int id, String what) {
    if (id > Mcap.MAX_ID) {
      throw new RecordingException(
          "Cannot add more %s to %s: MCAP has no ids past %s.".formatted(what, path, Mcap.MAX_ID));
    }
    return id;
  }

  private void requireSize(String what, long sizeBytes) {
    if (sizeBytes > MAX_CONTENT_BYTES) {
      throw new RecordingException(
          "%s of %s bytes cannot be written to %s: the limit is %s bytes."
              .formatted(what, sizeBytes, path, MAX_CONTENT_BYTES));
    }
  }
}
