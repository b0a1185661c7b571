package dev.reprise.app.startup;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.runtime.HostOptions;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Makes the two ahead-of-time caches beside the jar, for Reprise's JVM and for the nodes'. The
 * launcher and the packaging call this once for each build.
 */
public final class Caches {

  private static final String MAKE = "--make-caches";

  /** The argument of the child JVM that runs {@link Training} and writes the cache as it exits. */
  private static final String TRAIN = "--train-caches";

  private Caches() {}

  public static boolean isAskedBy(String[] arguments) {
    return (arguments.length == 1 && arguments[0].equals(MAKE))
        || (arguments.length == 2 && arguments[0].equals(TRAIN));
  }

  /** Returns the exit code. */
  public static int run(String[] arguments) {
    if (arguments[0].equals(TRAIN)) {
      return Training.run(Path.of(arguments[1]));
    }
    try {
      make();
      return ExitCode.PASS.code();
    } catch (IOException | RuntimeException failure) {
      Terminal.error("the caches were not made: " + RepriseException.from(failure).getMessage());
      return ExitCode.INTERNAL_ERROR.code();
    }
  }

  private static void make() throws IOException {
    Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
    Path own = jar.resolveSibling("reprise.aot");

    Files.deleteIfExists(own);
    Files.deleteIfExists(HostOptions.cache());
    try (ScratchFolder scratch = new ScratchFolder(Training.prepare())) {
      Path partial = OutputFiles.partialFor(own);
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-XX:AOTCacheOutput=" + partial,
              "-jar",
              jar.toString(),
              TRAIN,
              scratch.path().toString()));

      Path hostPartial = OutputFiles.partialFor(own);
      Queue<String> log = new ConcurrentLinkedQueue<>();
      try (TetheredProcess training = new TetheredProcess(new ProcessBuilder(command))) {
        training.relayLines(log::add);
        HostOptions.train(hostPartial, () -> Training.replay(scratch.path()));
        if (training.await(() -> {}) != 0) {
          throw new IOException("the training run failed:\n" + String.join("\n", log));
        }
        Files.move(hostPartial, HostOptions.cache(), StandardCopyOption.ATOMIC_MOVE);
        Files.move(partial, own, StandardCopyOption.ATOMIC_MOVE);
      } finally {

        Files.deleteIfExists(partial);
        Files.deleteIfExists(hostPartial);
      }
    }
  }
}
