package dev.reprise.engine.runtime;

import java.io.File;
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
          "-XX:-OmitStackTraceInFastThrow",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          // Keeps processor-specific code out of the cache. A cache made for another build is
          // silently ignored.
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-AOTAdapterCaching",
          "-XX:-AOTReplayTraining",
          "-Xlog:aot*=off,cds*=off");

  /** Ten times the usual thresholds keep the optimising compiler away from start-up code. */
  private static final List<String> LATER_OPTIMISING =
      List.of(
          "-XX:Tier4InvocationThreshold=50000",
          "-XX:Tier4MinInvocationThreshold=6000",
          "-XX:Tier4CompileThreshold=150000",
          "-XX:Tier4BackEdgeThreshold=400000");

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
   */
  static List<String> of(boolean live) {
    List<String> options = new ArrayList<>(ALWAYS);
    List<String> own =
        Arrays.stream(
                System.getenv().getOrDefault("REPRISE_NODE_JAVA_OPTIONS", "").split("\\s+", 0))
            .filter(option -> !option.isEmpty())
            .toList();
    // The JVM refuses a second collector.
    if (!live
        && Stream.of(
                "REPRISE_NODE_JAVA_OPTIONS",
                "JAVA_TOOL_OPTIONS",
                "JDK_JAVA_OPTIONS",
                "_JAVA_OPTIONS")
            .noneMatch(
                name -> System.getenv().getOrDefault(name, "").matches("(?s).*Use\\w+GC.*"))) {
      options.add("-XX:+UseSerialGC");
    }
    if (!live) {
      options.addAll(LATER_OPTIMISING);
    }
    if (isTraining()) {
      options.add("-XX:AOTCacheOutput=" + TRAINING.get());
    } else if (Files.exists(cache())) {
      options.add("-XX:AOTCache=" + cache());
    }
    options.addAll(own);
    return options;
  }
}
