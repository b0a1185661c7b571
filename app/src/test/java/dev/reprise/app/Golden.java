package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Holds output against a stored file. {@code -Dreprise.updateGoldens=true} rewrites the files, and
 * their diff is then the thing to review.
 */
final class Golden {
  private static final Path FOLDER = Cli.ROOT.resolve("app/src/test/resources/golden");

  private Golden() {}

  static void assertMatches(String name, String output) throws IOException {
    Path file = FOLDER.resolve(name);
    String stable = withoutWhatVaries(output);
    if (Boolean.getBoolean("reprise.updateGoldens")) {
      Files.createDirectories(FOLDER);
      Files.writeString(file, stable);
    }
    assertThat(file).hasContent(stable);
  }

  /** Hashes and sizes follow the machine and the day; long data is left to other tests. */
  private static String withoutWhatVaries(String text) {
    return text.replaceAll("\\b[0-9a-f]{64}\\b", "HASH")
        .replaceAll("[A-Za-z0-9+/]{200,}=*", "BASE64")
        .replaceAll("(\"plan\": \"\\d+:)[0-9a-f-]+", "$1HASH")
        .replaceAll("(\"(?:size|size_bytes|bytes|recorded_at_ns)\" ?: )\\d+", "$10")
        .replaceAll("(\"(?:arch|os|java|java_version)\" ?: )\"[^\"]*\"", "$1\"\"");
  }
}
