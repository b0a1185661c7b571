package dev.reprise.engine.base.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell would. */
public final class Programs {
  private Programs() {}

  /**
   * A name with a slash is a path from the folder; any other is looked up on PATH. Links are kept.
   */
  public static Optional<Path> find(String name, Path folder) {
    return find(name, folder, System.getenv().getOrDefault("PATH", ""));
  }

  public static Optional<Path> find(String name, Path folder, String searchPath) {
    Stream<Path> candidates =
        name.contains("/")
            ? Stream.of(folder.resolve(name))
            : Arrays.stream(searchPath.split(File.pathSeparator, 0))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry, name));
    return candidates
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .map(file -> file.toAbsolutePath().normalize())
        .findFirst();
  }

  /**
   * Throws if the program does not exist. A wrapper such as setsid would start anyway, and hide
   * that.
   */
  public static void require(ProcessBuilder command) throws IOException {
    String name = command.command().getFirst();
    if (find(name, command.directory() == null ? Path.of("") : command.directory().toPath())
        .isEmpty()) {
      throw new IOException(
          "there is no executable `" + name + "`" + (name.contains("/") ? "" : " on PATH"));
    }
  }
}
