package dev.reprise.engine.base.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A shell script that cleans up when this JVM ends, even by SIGKILL. The script waits on its
 * standard input, which only this JVM holds open.
 */
final class CleanupShell {
  /** Starts a command in a session of its own. Empty where there is no setsid, as on macOS. */
  static final List<String> NEW_SESSION =
      Programs.find("setsid", Path.of("")).map(path -> List.of(path.toString())).orElse(List.of());

  private static final String NAME = "reprise-guard";

  private final Process shell;

  CleanupShell(String script, String... arguments) throws IOException {
    List<String> command = List.of("/bin/sh", "-c", "trap '' INT TERM HUP\n" + script, NAME);
    shell =
        new ProcessBuilder(
                Stream.of(NEW_SESSION, command, List.of(arguments)).flatMap(List::stream).toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  static boolean is(ProcessHandle process) {
    return process.info().arguments().filter(words -> List.of(words).contains(NAME)).isPresent();
  }

  /** Gives the script a line to read, unless it has ended. */
  synchronized void sendLine(String line) {
    try {
      OutputStream input = shell.getOutputStream();
      input.write((line + "\n").getBytes(UTF_8));
      input.flush();
    } catch (IOException alreadyEnded) {
      // It has done its work.
    }
  }

  /** Ends the script before it can act. */
  void cancel() {
    shell.destroyForcibly();
  }

  void awaitEnd() {
    try {
      shell.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
