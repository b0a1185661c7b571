package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** Compiles the tap's core, and the programs that test it, once for all tests. */
public final class TapBuild {
  private static final Path ROOT = Path.of(System.getProperty("reprise.root"));
  static final Path SOURCES = ROOT.resolve("engine/ros2-tap/test");
  private static final Path FOLDER = ROOT.resolve("engine/target/tap-test").toAbsolutePath();

  private TapBuild() {}

  public static Path library() throws Exception {
    return compile("core_library.cpp", "libcore.so", "-shared", "-fPIC", "-ldl");
  }

  public static synchronized Path compile(String source, String name, String... flags)
      throws Exception {
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || (OS.LINUX.isCurrentOs()
                && succeeds(new ProcessBuilder("sh", "-c", "command -v c++ >/dev/null"))),
        "the tap needs Linux and a C++ compiler");
    Path output = Files.createDirectories(FOLDER).resolve(name);
    if (!isCurrent(output)) {
      List<String> command =
          new ArrayList<>(List.of("c++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread"));
      command.addAll(List.of(SOURCES.resolve(source).toString(), "-o", output.toString()));
      command.addAll(List.of(flags));
      assertThat(succeeds(new ProcessBuilder(command))).as("compiling " + source).isTrue();
    }
    return output;
  }

  private static boolean isCurrent(Path output) throws IOException {
    try (Stream<Path> sources = Files.walk(SOURCES.getParent())) {
      return sources.allMatch(
          source -> source.toFile().lastModified() < output.toFile().lastModified());
    }
  }

  static boolean succeeds(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    System.err.print(new String(process.getInputStream().readAllBytes(), UTF_8));
    return process.waitFor() == 0;
  }
}
