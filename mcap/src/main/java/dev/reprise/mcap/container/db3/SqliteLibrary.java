package dev.reprise.mcap.container.db3;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library and removes its unpacked file at once. The driver would do that
 * only on an orderly exit, which a node's JVM never has.
 */
final class SqliteLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

  private static boolean loaded;

  private SqliteLibrary() {}

  static synchronized void load() throws SQLException {
    if (loaded) {
      return;
    }
    String parent = System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir"));
    try {
      File folder = Files.createTempDirectory(Path.of(parent), "reprise-sqlite").toFile();
      try {
        System.setProperty(FOLDER_PROPERTY, folder.toString());
        loaded = SQLiteJDBCLoader.initialize();
      } finally {
        System.setProperty(FOLDER_PROPERTY, parent);
        for (File file : requireNonNullElse(folder.listFiles(), new File[0])) {
          boolean _ = file.delete();
        }
        boolean _ = folder.delete();
      }
    } catch (Exception e) {
      throw new SQLException("its library cannot be loaded from " + parent + " (" + e + ")", e);
    }
  }
}
