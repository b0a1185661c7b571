package dev.reprise.mcap.container.db3;

import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.block.BlockTally;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.Limits;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteException;

/** The messages table, divided into blocks of neighbouring rows. */
final class MessageRows {
  private static final int BLOCK_BYTES = 1 << 20;
  private static final int BLOCK_ROWS = 8192;

  private static final class Span {
    final BlockTally tally = new BlockTally();
    long firstId;
    long lastId;
    int rows;
    long dataBytes;
  }

  private final InputFile file;
  private final Database database;
  private final Topics topics;
  private final List<Span> spans = new ArrayList<>();

  MessageRows(InputFile file, Database database, Topics topics) {
    this.file = file;
    this.database = database;
    this.topics = topics;
  }

  /**
   * Lists the rows up to the first damage, which it returns.
   *
   * @param readsData slower, but stops at a message whose bytes are lost
   */
  @Nullable String survey(boolean readsData) {
    try {
      database.forEachRow(
          "SELECT rowid, topic_id, timestamp, length(data), typeof(topic_id) = 'integer' AND typeof(timestamp) = 'integer' AND typeof(data) = 'blob'%s FROM messages NOT INDEXED ORDER BY rowid"
              .formatted(readsData ? ", substr(data, -1)" : ""),
          this::list);
      return null;
    } catch (SQLException e) {
      return Db3Damage.in(file, afterListed(), e).getMessage();
    } catch (DamageException e) {
      return e.getMessage();
    }
  }

  private void list(ResultSet row) throws SQLException {
    long id = row.getLong(1);
    Integer channelIndex = topics.channelIndex(row.getLong(2));
    long timeNs = row.getLong(3);
    long dataBytes = row.getLong(4);
    if (!row.getBoolean(5)
        || dataBytes > file.sizeBytes()
        || (!spans.isEmpty() && id <= spans.getLast().lastId)) {
      throw Db3Damage.in(file, afterListed(), "the next row is not a message");
    }
    if (channelIndex == null) {
      throw Db3Damage.in(file, "at message row " + id, "no topic has the id " + row.getLong(2));
    }
    if (timeNs < 0) {
      throw Db3Damage.in(file, "at message row " + id, "its time is negative, " + timeNs + " ns");
    }
    if (dataBytes > Limits.RECORD_BYTES) {
      throw Db3Damage.in(
          file, "at message row " + id, "it has " + dataBytes + " bytes, over the limit of 1 GiB");
    }
    if (spans.isEmpty()
        || spans.getLast().rows == BLOCK_ROWS
        || spans.getLast().dataBytes + dataBytes > BLOCK_BYTES) {
      spans.add(new Span());
      spans.getLast().firstId = id;
    }
    Span span = spans.getLast();
    span.lastId = id;
    span.rows++;
    span.dataBytes += dataBytes;
    span.tally.add(channelIndex, 1, timeNs);
  }

  private String afterListed() {
    return spans.isEmpty()
        ? "before its first message"
        : "after message row " + spans.getLast().lastId;
  }

  List<BlockTally> blocks() {
    return spans.stream().map(span -> span.tally).toList();
  }

  void load(int blockIndex, FrameTable into) {
    Span span = spans.get(blockIndex);
    String where = "in message rows %s to %s".formatted(span.firstId, span.lastId);
    // The driver hands over each message on the heap, and a large one has a block to itself.
    if (!HeapLimit.COPY.admits(span.dataBytes)) {
      throw HeapLimit.COPY.refusal(
          "Message row %s of %s".formatted(span.firstId, file.path()), span.dataBytes);
    }
    MemorySegment bytes = into.buffer().reserve(span.dataBytes);
    into.reset(bytes);
    int[] usedBytes = {0};
    try {
      // The limit keeps SQLite from stepping on to a damaged row that follows the block.
      database.forEachRow(
          "SELECT topic_id, timestamp, data FROM messages NOT INDEXED WHERE rowid >= %s ORDER BY rowid LIMIT %s"
              .formatted(span.firstId, span.rows),
          row -> {
            Integer channelIndex = topics.channelIndex(row.getLong(1));
            long timeNs = row.getLong(2);
            byte[] data = data(row);
            if (channelIndex == null || data.length > span.dataBytes - usedBytes[0]) {
              throw changed(where);
            }
            MemorySegment.copy(data, 0, bytes, ValueLayout.JAVA_BYTE, usedBytes[0], data.length);
            into.add(channelIndex, 0, timeNs, timeNs, usedBytes[0], data.length);
            usedBytes[0] += data.length;
          });
    } catch (SQLException e) {
      throw Db3Damage.in(file, where, e);
    }
    Db3Damage.requireReadable(file);
    if (usedBytes[0] != span.dataBytes || !span.tally.describes(BlockTally.of(into))) {
      throw changed(where);
    }
  }

  private static byte[] data(ResultSet row) throws SQLException {
    try {
      return Objects.requireNonNullElse(row.getBytes(3), new byte[0]);
    } catch (SQLiteException e) {
      throw e;
    } catch (SQLException e) {
      // The driver reports a full heap without a result code of SQLite's. That is no damage.
      throw (OutOfMemoryError) new OutOfMemoryError().initCause(e);
    }
  }

  private DamageException changed(String where) {
    return Db3Damage.in(file, where, "they are not those that were found on opening it");
  }
}
