package dev.reprise.app.startup;

import dev.reprise.engine.files.OutputFiles;
import dev.reprise.engine.files.ScratchFolder;
import dev.reprise.engine.run.HostOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes both caches beside the jar. The launcher and the packaging call this once for each build.
 */
public final class Caches {
  /**
   * The argument that makes them, and the one with which a JVM does the work that they are made
   * from.
   */
  public static final String MAKE = "--make-caches";

  public static final String TRAIN = "--train-caches";

  private Caches() {}

  public static void make() throws IOException, InterruptedException {
    Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    Path own = jar.resolveSibling("reprise.aot");
    Picocli.writeCacheableCopy(jar.resolveSibling("lib"));
    Files.deleteIfExists(own);
    Files.deleteIfExists(HostOptions.cache());
    try (ScratchFolder scratch = new ScratchFolder(Training.prepare())) {
      Path partial = OutputFiles.partialFor(own);
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-XX:AOTCacheOutput=" + partial,
              "-jar",
              jar.toString(),
              TRAIN,
              scratch.path().toString()));
      Path log = scratch.path().resolve("training.log");
      Process training =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();

      Path hostPartial = OutputFiles.partialFor(own);
      try {
        HostOptions.train(hostPartial, () -> Training.replay(scratch.path()));
        if (training.waitFor() != 0) {
          throw new IOException("the training run failed:\n" + Files.readString(log));
        }
        Files.move(hostPartial, HostOptions.cache(), StandardCopyOption.ATOMIC_MOVE);
        Files.move(partial, own, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        training.destroyForcibly();
        Files.deleteIfExists(partial);
        Files.deleteIfExists(hostPartial);
      }
    }
  }
}
