package dev.reprise.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The command that starts this Reprise again. */
final class OwnCommand {
  private OwnCommand() {}

  static List<String> words() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:-UsePerfData",
        "--sun-misc-unsafe-memory-access=allow",
        "-jar",
        Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString());
  }

  /** The same with the options that the launcher gave this JVM, where the system tells them. */
  static List<String> tuned() {
    List<String> own = ProcessHandle.current().info().arguments().map(List::of).orElse(List.of());
    List<String> plain = words();
    return Stream.of(
            plain.subList(0, 1),
            own.subList(0, Math.max(0, own.indexOf("-jar"))),
            List.of("-Dreprise.terminal=false"),
            plain.subList(1, plain.size()))
        .flatMap(List::stream)
        .toList();
  }
}
