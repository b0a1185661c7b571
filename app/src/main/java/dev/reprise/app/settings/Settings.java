package dev.reprise.app.settings;

import dev.reprise.engine.base.files.OutputFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Layout, theme and recent files. They are read before the window opens and written after it
 * closes.
 */
public final class Settings {
  private static final int RECENT_FILES = 10;

  private final java.util.Properties values = new java.util.Properties();

  /** In the user's configuration folder. */
  public static Path usualFile() {
    String configured = System.getenv().getOrDefault("XDG_CONFIG_HOME", "");
    Path folder =
        configured.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".config")
            : Path.of(configured);
    return folder.resolve("reprise/window.properties");
  }

  /**
   * A file that is missing or unreadable gives the defaults: nothing in it is worth refusing to
   * start.
   */
  public static Settings read(Path file) {
    Settings settings = new Settings();
    try (InputStream stored = Files.newInputStream(file)) {
      settings.values.load(stored);
    } catch (IOException | IllegalArgumentException unusable) {
      settings.values.clear();
    }
    return settings;
  }

  public void write(Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    values.store(bytes, "Reprise's window");
    OutputFiles.replace(file, bytes.toByteArray());
  }

  public boolean flag(String name, boolean usual) {
    return Boolean.parseBoolean(values.getProperty(name, String.valueOf(usual)));
  }

  public double number(String name, double usual, double least, double most) {
    try {
      double stored = Double.parseDouble(values.getProperty(name, ""));
      return Double.isNaN(stored) ? usual : Math.clamp(stored, least, most);
    } catch (NumberFormatException notStored) {
      return usual;
    }
  }

  /** Empty if there is none. */
  public String text(String name) {
    return values.getProperty(name, "");
  }

  public void set(String name, Object value) {
    values.setProperty(name, value.toString());
  }

  /** The latest first. */
  public List<Path> recentFiles() {
    return IntStream.range(0, RECENT_FILES)
        .mapToObj(place -> values.getProperty("recent." + place, ""))
        .filter(path -> !path.isEmpty() && path.indexOf('\0') < 0)
        .map(Path::of)
        .toList();
  }

  public void addRecentFile(Path file) {
    List<Path> files =
        Stream.concat(Stream.of(file.toAbsolutePath().normalize()), recentFiles().stream())
            .distinct()
            .limit(RECENT_FILES)
            .toList();
    for (int place = 0; place < files.size(); place++) {
      set("recent." + place, files.get(place));
    }
  }
}
