package dev.reprise.mcap.container.open;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;

/** rosbag2 databases built by hand, with small pages and the topics /a (id 1) and /b (id 70000). */
public final class Db3Files {
  private Db3Files() {}

  /** In the oldest schema, unless the statements add to it. */
  public static Path write(Path path, String... statements) throws SQLException {
    try (Connection connection = connect(path);
        Statement sql = connection.createStatement()) {
      sql.executeUpdate(
          """
          PRAGMA page_size = 512;
          PRAGMA synchronous = OFF;
          CREATE TABLE topics(id INTEGER PRIMARY KEY, name TEXT NOT NULL, type TEXT NOT NULL, serialization_format TEXT NOT NULL);
          CREATE TABLE messages(id INTEGER PRIMARY KEY, topic_id INTEGER NOT NULL, timestamp INTEGER NOT NULL, data BLOB NOT NULL);
          CREATE INDEX timestamp_idx ON messages (timestamp ASC);
          INSERT INTO topics VALUES (1, '/a', 'p/msg/A', 'cdr'), (70000, '/b', 'p/msg/B', 'cdr');
          """);
      for (String statement : statements) {
        sql.executeUpdate(statement);
      }
    }
    return path;
  }

  static Connection connect(Path path) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + path);
  }

  static String message(int topicId, long timeNs, byte... data) {
    return "INSERT INTO messages VALUES (NULL, %s, %s, x'%s')"
        .formatted(topicId, timeNs, HexFormat.of().formatHex(data));
  }

  /** On /a, at the times 1, 2, 3 and so on. */
  public static String messages(int count, int bytesEach) {
    return "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %s) INSERT INTO messages SELECT NULL, 1, i, CAST(printf('%%%sd', i) AS BLOB) FROM n"
        .formatted(count, bytesEach);
  }
}
