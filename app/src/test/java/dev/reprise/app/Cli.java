package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** The packaged command line, run as a user would run it from a folder. */
public record Cli(Path folder) {
  public static final Path ROOT = Path.of(System.getProperty("reprise.root"));

  public record Result(int exitCode, String out, String err) {
    public Result expect(int code) {
      assertThat(exitCode).as("exit code, with output:%n%s", err).isEqualTo(code);
      assertThat(err).doesNotContain("at dev.reprise.");
      return this;
    }

    public JsonNode json() throws IOException {
      return new ObjectMapper().readTree(out);
    }
  }

  /** In a fresh copy of an example workspace, with its nodes built. */
  public static Cli inExample(String name, Path scratch) throws IOException {
    Prebuilt.copy(Prebuilt.example(name), scratch);
    return new Cli(scratch);
  }

  /** A real recording; the test is skipped where there are none. */
  public static String recording(String name) {
    Path file = Path.of(System.getProperty("reprise.data"), "recordings", name);
    assumeTrue(Files.exists(file), "the real recordings are not at " + file);
    return file.toString();
  }

  public Result run(String... arguments) throws IOException, InterruptedException {
    return run(command(arguments));
  }

  public Result run(ProcessBuilder command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("out", ".txt");
    Path err = Files.createTempFile("err", ".txt");
    Process process =
        command
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(process.waitFor(Duration.ofMinutes(5))).as("ended").isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  public ProcessBuilder command(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + ROOT.resolve("packaging/launch/jvm.options"),
                "-XX:AOTCache=" + Prebuilt.startUpCache(),
                "-Xbootclasspath/a:"
                    + ROOT.resolve("app/target/lib/picocli-" + CommandLine.VERSION + ".jar"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-jar",
                ROOT.resolve("app/target/reprise.jar").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().remove("DISPLAY");
    return builder;
  }

  public void edit(String file, String from, String to) throws IOException {
    String text = Files.readString(folder.resolve(file));
    assertThat(text).contains(from);
    Files.writeString(folder.resolve(file), text.replace(from, to));
  }

  public JsonNode json(String file) throws IOException {
    return new ObjectMapper().readTree(folder.resolve(file).toFile());
  }
}
