package dev.reprise.engine.candidate.ros2;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.runtime.link.NodeOutput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A process that ran under the tap with a script, cut off from the network, and has ended.
 *
 * @param logs those that it and its children wrote
 * @param status its exit status; empty if it had to be killed
 * @param output the last lines that it printed
 */
record TappedRun(List<Path> logs, OptionalInt status, List<String> output) {
  static final String RECORD = "REPRISE_RECORD_DELIVERIES";
  static final String REPLAY = "REPRISE_REPLAY_DELIVERIES";
  static final String REPLAY_SCRIPT = "REPRISE_TAP_REPLAY";
  static final String FEED_SCRIPT = "REPRISE_TAP_FEED";

  private static final Duration POLL = Duration.ofMillis(50);

  /** Before the tap is running: for Python's imports, or a model that loads. */
  private static final Duration START_UP = Duration.ofSeconds(60);

  private static final byte[] MCAP_END = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};

  /**
   * @param executable the name of the one that the scripts are for
   * @param isExact whether the run must not depend on how many processors there are
   * @param launch the one that gave the process its values
   * @param folder an empty one, for the logs
   * @param patience how long an unfinished log may stay as it is
   */
  record Plan(
      String scriptVariable,
      List<Path> scripts,
      String executable,
      boolean isExact,
      ProcessOptions options,
      LaunchList launch,
      Path folder,
      Duration timeout,
      Duration patience) {
    static Plan feed(
        List<Path> scripts,
        String executable,
        ProcessOptions options,
        LaunchList launch,
        Path scratch,
        Duration timeout)
        throws IOException {
      return new Plan(
          FEED_SCRIPT,
          scripts,
          executable,
          true,
          options,
          launch,
          Files.createTempDirectory(scratch, "logs"),
          timeout,
          timeout.multipliedBy(3));
    }

    private Map<String, String> variables() throws IOException {
      Map<String, String> variables = new HashMap<>();
      variables.put(scriptVariable, scripts.stream().map(Path::toString).collect(joining("\n")));
      variables.put("REPRISE_TAP_TARGET", executable);
      variables.put("REPRISE_TAP_TIMEOUT_NS", String.valueOf(timeout.toNanos()));
      variables.put(
          "REPRISE_TAP_LAUNCH_LIST",
          Files.writeString(folder.resolve("launch-list"), launch.entries()).toString());
      return variables;
    }
  }

  /** The builder stays as it is, so it can be run again. */
  static TappedRun of(ProcessBuilder given, Plan plan, RunControl control) throws IOException {
    ProcessBuilder command = Isolation.apply(given, plan.options(), plan.folder(), plan.isExact());
    command.environment().putAll(plan.variables());
    Secrets secrets = ProcessSecrets.of(command.command(), plan.launch().yamlFiles());
    OutputTail output = new OutputTail();
    TapDebugging debugging = new TapDebugging(command, plan.folder(), control);
    try (TetheredProcess child = new TetheredProcess(command)) {
      Watch watch = new Watch(child, plan, debugging, control);
      int status =
          child
              .relayLines(
                  line -> {
                    String masked = secrets.mask(line);
                    output.accept(masked);
                    control.log(NodeOutput.label("process") + masked);
                  })
              .await(watch::poll);
      Isolation.refuseIfUnconfined(plan.folder());
      return new TappedRun(
          logsIn(plan.folder()),
          watch.hasKilled ? OptionalInt.empty() : OptionalInt.of(status),
          output.lines());
    }
  }

  static List<Path> logsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".rdl.mcap")).sorted().toList();
    }
  }

  static boolean isFinished(Path log) {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      byte[] end = new byte[MCAP_END.length];
      file.seek(Math.max(1, file.length() - end.length));
      return file.read(end) == end.length && Arrays.equals(end, MCAP_END);
    } catch (IOException gone) {
      return false;
    }
  }

  /** A process that it started may have written one too. */
  Path logOf(String executable) {
    return logs.stream()
        .max(
            Comparator.comparing(
                file -> String.valueOf(file.getFileName()).startsWith(executable + "-")))
        .orElseThrow(
            () ->
                new RepriseException(
                    ExitCode.NODE_FAILED,
                    "process '"
                        + executable
                        + "' "
                        + describeEnd()
                        + " before it had started ROS"));
  }

  /** How it ended, in words that follow "it". */
  String describeEnd() {
    return status.isEmpty()
        ? "stood still and was killed"
        : "ended with status "
            + status.getAsInt()
            + output.stream()
                .filter(line -> line.startsWith("[ros2run]: ") && !line.contains("exited with"))
                .map(line -> " (" + line.substring("[ros2run]: ".length()) + ")")
                .findFirst()
                .orElse("");
  }

  /** Reports progress, and kills a process whose logs have stopped growing. */
  private static final class Watch {
    private final TetheredProcess child;
    private final Plan plan;
    private final TapDebugging debugging;
    private final RunControl control;
    private final long expectedBytes;
    private long seenBytes;
    private Duration still = Duration.ZERO;
    private boolean hasKilled;

    Watch(TetheredProcess child, Plan plan, TapDebugging debugging, RunControl control) {
      this.debugging = debugging;
      this.child = child;
      this.plan = plan;
      this.control = control;
      expectedBytes = plan.scripts().stream().mapToLong(script -> script.toFile().length()).sum();
    }

    void poll() {
      control.checkNotCancelled();
      List<Path> logs;
      try {
        logs = logsIn(plan.folder());
      } catch (IOException failure) {
        throw RepriseException.cannot("read " + plan.folder(), failure);
      }
      long bytes = logs.stream().mapToLong(log -> log.toFile().length()).sum();
      still = !debugging.poll() && bytes == seenBytes ? still.plus(POLL) : Duration.ZERO;
      seenBytes = bytes;
      Duration limit =
          logs.isEmpty()
              ? START_UP.plus(plan.timeout())
              : (logs.stream().allMatch(TappedRun::isFinished) ? plan.timeout() : plan.patience());
      if (still.compareTo(limit) > 0 && TapDebugging.isAttachedToAnyProcess()) {
        still = Duration.ZERO;
      } else if (still.compareTo(limit) > 0) {
        hasKilled = true;
        child.kill();
      }
      control.progress(Math.min(1, (double) bytes / (double) Math.max(1, expectedBytes)));
    }
  }
}
