package dev.reprise.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What each test would otherwise make for itself, made once for each JVM that runs tests. */
final class Prebuilt {
  private static final Path TARGET = Cli.ROOT.resolve("app/target");
  private static final Map<String, Path> EXAMPLES = new HashMap<>();
  private static boolean launched;

  private Prebuilt() {}

  /** The launcher makes it, so commands start as they do for users. */
  static synchronized Path startUpCache() {
    if (!launched && Boolean.getBoolean("reprise.useCaches")) {
      run(new ProcessBuilder(Cli.ROOT.resolve("reprise").toString(), "--version"));
      launched = true;
    }
    return TARGET.resolve("reprise.aot");
  }

  static synchronized Path example(String name) throws IOException {
    if (!EXAMPLES.containsKey(name)) {
      Path folder = Files.createTempDirectory(TARGET, name);
      copy(Cli.ROOT.resolve("examples").resolve(name), folder);
      run(new Cli(folder).command("node", "build"));
      EXAMPLES.put(name, folder);
    }
    return EXAMPLES.get(name);
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).map(from::relativize).toList()) {
        if (!file.startsWith(".reprise")
            || (from.startsWith(TARGET) && file.startsWith(".reprise/nodes"))) {
          Files.createDirectories(to.resolve(file).getParent());
          Files.copy(from.resolve(file), to.resolve(file));
        }
      }
    }
  }

  private static void run(ProcessBuilder command) {
    try {
      new Cli(command.directory() == null ? TARGET : command.directory().toPath())
          .run(command)
          .expect(0);
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError(failure);
    }
  }
}
