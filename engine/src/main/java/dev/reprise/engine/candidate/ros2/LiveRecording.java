package dev.reprise.engine.candidate.ros2;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.Programs;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

  private static final Duration POLL = Duration.ofMillis(200);
  private static final Pattern LOG_NAME =
      Pattern.compile("(?s).*-(\\d{1,9})(\\.\\d+)?\\.rdl\\.mcap");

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
      Set<Path> foreign = new HashSet<>(TappedRun.logsIn(folder));
      Set<Path> own = new TreeSet<>();
      command.environment().remove(TappedRun.REPLAY);
      command.environment().put(TappedRun.RECORD, folder.toAbsolutePath().toString());
      Process process = startIgnoringHangups(command);
      Set<Path> ended = Set.of();
      do {
        sort(folder, process, own, foreign);
        Set<Path> endedByNow =
            own.stream().filter(TappedRun::isFinished).collect(Collectors.toSet());
        ended = control.isStopped() ? ended : endedByNow;
      } while (!control.isStopped() && !process.waitFor(POLL));
      if (!process.waitFor(GRACE)
          && own.stream().filter(TappedRun::isFinished).count() == ended.size()) {
        // `ros2 launch` passes a signal on, and `ros2 run` does not.
        interrupt(verb.equals("run") ? process.children() : Stream.of(process.toHandle()));
      }
      int status = process.waitFor();
      sort(folder, process, own, foreign);
      return new Result(List.copyOf(own), status, control.isStopped());
    } catch (IOException failure) {
      throw RepriseException.cannot("record into " + folder, failure);
    } catch (InterruptedException interrupted) {
      throw new CancellationException();
    }
  }

  /** A closed terminal would kill the nodes with their logs unfinished. They get SIGINT instead. */
  private static Process startIgnoringHangups(ProcessBuilder command) throws IOException {
    Programs.require(command);
    List<String> wrapper = List.of("/bin/sh", "-c", "trap '' HUP; exec \"$@\"", "sh");
    return command
        .command(Stream.concat(wrapper.stream(), command.command().stream()).toList())
        .inheritIO()
        .start();
  }

  /** Other commands may be recording into the same folder. A log's name has its process's id. */
  private static void sort(Path folder, Process ros2, Set<Path> own, Set<Path> foreign)
      throws IOException {
    for (Path log : TappedRun.logsIn(folder)) {
      if (!own.contains(log) && !foreign.contains(log)) {
        Matcher name = LOG_NAME.matcher(log.toString());
        boolean isForeign =
            !name.matches()
                || ProcessHandle.of(Long.parseLong(name.group(1)))
                    .filter(
                        writer -> ros2.descendants().noneMatch(writer::equals) && writer.isAlive())
                    .isPresent();
        (isForeign ? foreign : own).add(log);
      }
    }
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
