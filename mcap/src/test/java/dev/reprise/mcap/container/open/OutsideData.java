package dev.reprise.mcap.container.open;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Recordings that are not part of the project. */
final class OutsideData {
  private OutsideData() {}

  /** Skips the test where the folder is absent. */
  static Path folder(String name) {
    Path folder = Path.of(System.getProperty("reprise.data", ""), name);
    assumeTrue(Files.isDirectory(folder), "Set reprise.data to a folder that holds " + name);
    return folder;
  }

  static List<Path> files(Path folder, String suffix) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
