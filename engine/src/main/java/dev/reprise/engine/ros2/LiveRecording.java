package dev.reprise.engine.ros2;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.run.RunControl;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * Runs `ros2 run` or `ros2 launch` on the caller's terminal, with every process that it starts
 * recorded.
 */
public final class LiveRecording {
  /**
   * A terminal's Ctrl+C reaches the nodes too. If none has stopped after this, only Reprise was
   * told.
   */
  private static final Duration GRACE = Duration.ofMillis(700);

  /**
   * @param stopped whether the user ended it
   */
  public record Result(List<Path> logs, int status, boolean stopped) {}

  private LiveRecording() {}

  public static Result run(String verb, List<String> words, Path folder, RunControl control) {
    try {
      ProcessBuilder command =
          verb.equals("run")
              ? new ProcessCommand(words, false).asGiven(control::log)
              : ProcessCommand.ros2(verb, words, control::log);
      if (!Files.isWritable(Files.createDirectories(folder))) {
        throw new AccessDeniedException(folder.toString());
      }
      List<Path> earlier = TappedRun.logsIn(folder);
      command.environment().remove(TappedRun.REPLAY);
      command.environment().put(TappedRun.RECORD, folder.toAbsolutePath().toString());
      Process process = TappedRun.start(command.inheritIO());
      while (!control.isStopped() && !process.waitFor(Duration.ofMillis(50))) {
        control.checkNotCancelled();
      }
      long finished = finished(folder);
      if (!process.waitFor(GRACE) && finished(folder) == finished) {
        // `ros2 launch` passes a signal on, and `ros2 run` does not.
        interrupt(verb.equals("run") ? process.children() : Stream.of(process.toHandle()));
      }
      int status = process.waitFor();
      return new Result(
          TappedRun.logsIn(folder).stream().filter(log -> !earlier.contains(log)).toList(),
          status,
          control.isStopped());
    } catch (IOException failure) {
      throw RepriseException.cannot("record into " + folder, failure);
    } catch (InterruptedException interrupted) {
      throw new CancellationException();
    }
  }

  private static long finished(Path folder) throws IOException {
    return TappedRun.logsIn(folder).stream().filter(TappedRun::isFinished).count();
  }

  /** Java itself can send only SIGTERM and SIGKILL, and nodes clean up on SIGINT. */
  private static void interrupt(Stream<ProcessHandle> processes)
      throws IOException, InterruptedException {
    new ProcessBuilder(
            "sh",
            "-c",
            "kill -INT "
                + processes.map(process -> String.valueOf(process.pid())).collect(joining(" ")))
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }
}
