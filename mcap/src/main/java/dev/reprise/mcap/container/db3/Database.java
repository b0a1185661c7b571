package dev.reprise.mcap.container.db3;

import dev.reprise.mcap.container.RecordingException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;

/** A connection that neither writes, locks, nor creates a file. Queries take turns. */
public final class Database implements AutoCloseable {
  private static final int STEPS_BETWEEN_INTERRUPT_CHECKS = 100_000;
  private static final int READ_VERSION = 19;
  private static final byte ROLLBACK_VERSION = 1;
  private static final byte WAL_VERSION = 2;

  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final Path location;
  private final Connection connection;

  private Database(Path location, String parameter) throws SQLException {
    this.location = location;
    SqliteLibrary.load();
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    connection =
        config.createConnection(
            "jdbc:sqlite:file:" + location.toUri().getRawPath() + "?" + parameter);
    ProgressHandler.setHandler(
        connection,
        STEPS_BETWEEN_INTERRUPT_CHECKS,
        new ProgressHandler() {
          @Override
          protected int progress() {
            return Thread.currentThread().isInterrupted() ? 1 : 0;
          }
        });
  }

  static Database at(Path location) {
    // Read-only alone still creates -wal and -shm files beside a database in WAL mode.
    return connect(location, "immutable=1");
  }

  /**
   * Connects to an empty file that is filled before the first query, and may lose its name by then.
   * Its first bytes must go through {@link #clearWalMode}.
   */
  public static Database awaiting(Path location) {
    return connect(location, "nolock=1");
  }

  /** Marks the header of a copy as having no write-ahead log, which needs a name and locks. */
  public static void clearWalMode(byte[] head) {
    if (head.length > READ_VERSION && head[READ_VERSION] == WAL_VERSION) {
      head[READ_VERSION] = ROLLBACK_VERSION;
    }
  }

  private static Database connect(Path location, String parameter) {
    try {
      return new Database(location, parameter);
    } catch (SQLException e) {
      throw new RecordingException(
          "Cannot open " + location + " with SQLite: " + e.getMessage() + ".", e);
    }
  }

  synchronized void forEachRow(String sql, RowReader reader) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            reader.read(rows);
          }
        }
      }
    }
  }

  /** The first column of every row. */
  List<String> texts(String sql) throws SQLException {
    List<String> texts = new ArrayList<>();
    forEachRow(sql, row -> texts.add(Objects.requireNonNullElse(row.getString(1), "")));
    return texts;
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new RecordingException("Cannot close " + location + ": " + e.getMessage() + ".", e);
    }
  }
}
