package dev.reprise.engine.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.runtime.processnode.ProcessNode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The options of the JVM that runs the nodes. */
public final class HostOptions {
  /** A node's output must not depend on the locale or time zone of the machine that runs it. */
  private static final List<String> ALWAYS =
      List.of(
          "-Duser.language=en",
          "-Duser.country=US",
          "-Duser.timezone=UTC",
          "-Djava.awt.headless=true",
          "-Dstdout.encoding=UTF-8",
          "-Dstderr.encoding=UTF-8",
          "-XX:-OmitStackTraceInFastThrow");

  private static final ScopedValue<Path> TRAINING = ScopedValue.newInstance();

  private HostOptions() {}

  /** Where its ahead-of-time cache is, if there is one. */
  public static Path cache() {
    return Path.of(System.getProperty("java.class.path").split(File.pathSeparator, 2)[0])
        .toAbsolutePath()
        .resolveSibling("reprise-host.aot");
  }

  /** Runs the work, whose one graph run writes an ahead-of-time cache to the file. */
  public static void train(Path file, Runnable work) {
    ScopedValue.where(TRAINING, file).run(work);
  }

  static boolean isTraining() {
    return TRAINING.isBound();
  }

  /**
   * @param live whether short pauses matter more than a quick start
   * @param debugging those of {@code --debug}, which take the place of the user's own JDWP agent
   */
  static List<String> of(boolean live, List<String> debugging) {
    List<String> options = new ArrayList<>(ALWAYS);
    options.addAll(read("jvm.options"));
    options.addAll(debugging);
    options.add("-D" + ProcessNode.ATTENDED + "=" + (!debugging.isEmpty() || isAttended()));
    List<String> own =
        Arrays.stream(
                System.getenv().getOrDefault("REPRISE_NODE_JAVA_OPTIONS", "").split("\\s+", 0))
            .filter(option -> !option.isEmpty())
            .filter(option -> debugging.isEmpty() || !isDebugAgent(option))
            .toList();
    if (!live && usersOptions().noneMatch(given -> given.matches("(?s).*Use\\w+GC.*"))) {
      options.addAll(read("tuning.options"));
    }
    if (isTraining()) {
      options.add("-XX:AOTCacheOutput=" + TRAINING.get());
    } else if (Files.exists(cache()) && debugging.isEmpty() && !hasUsersDebugAgent()) {
      options.add("-XX:AOTCache=" + cache());
    }
    options.addAll(own);
    return options;
  }

  /** Whether the user's own options let a debugger attach. */
  static boolean hasUsersDebugAgent() {
    return usersOptions().anyMatch(HostOptions::isDebugAgent);
  }

  private static boolean isDebugAgent(String options) {
    return options.contains("-agentlib:jdwp") || options.contains("-Xrunjdwp");
  }

  private static Stream<String> usersOptions() {
    return Stream.of(
            "REPRISE_NODE_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .map(name -> System.getenv().getOrDefault(name, ""));
  }

  /** Some CI servers give a job a terminal. */
  private static boolean isAttended() {
    return (Boolean.getBoolean("reprise.terminal") || Boolean.getBoolean(ProcessNode.ATTENDED))
        && System.getenv("CI") == null;
  }

  /** One of the launcher's files of options. */
  private static List<String> read(String name) {
    try (InputStream file = requireNonNull(HostOptions.class.getResourceAsStream(name))) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.startsWith("-"))
          .toList();
    } catch (IOException damagedJar) {
      throw new UncheckedIOException(damagedJar);
    }
  }
}
