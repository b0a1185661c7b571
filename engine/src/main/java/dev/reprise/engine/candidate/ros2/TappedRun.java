package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.Lines;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.runtime.link.NodeOutput;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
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
   * @param folder an empty one, for the logs
   * @param patience how long an unfinished log may stay as it is
   * @param expectedBytes the size that the log will about have
   */
  record Plan(
      String scriptVariable,
      Path script,
      Path folder,
      Duration timeout,
      Duration patience,
      long expectedBytes) {}

  static TappedRun of(ProcessBuilder command, Plan plan, List<Path> launchFiles, RunControl control)
      throws IOException {
    Map<String, String> environment = command.environment();
    environment.keySet().removeAll(List.of(REPLAY, REPLAY_SCRIPT, FEED_SCRIPT));
    environment.putAll(
        Map.of(
            RECORD,
            plan.folder().toString(),
            plan.scriptVariable(),
            plan.script().toString(),
            "REPRISE_TAP_TIMEOUT_NS",
            String.valueOf(plan.timeout().toNanos()),
            "PYTHONUNBUFFERED",
            "1"));
    Secrets secrets = ProcessSecrets.of(command.command(), launchFiles);
    TetheredProcess child = new TetheredProcess(command.redirectErrorStream(true));
    Process process = child.process();
    OutputTail output = new OutputTail();
    Thread relay =
        Thread.ofPlatform()
            .daemon()
            .name("process output")
            .start(() -> relay(process, secrets, output, control));

    try (child) {
      boolean ended = await(process, plan, control);
      child.kill();
      relay.join(Duration.ofSeconds(2));
      return new TappedRun(
          logsIn(plan.folder()),
          ended ? OptionalInt.of(process.exitValue()) : OptionalInt.empty(),
          output.lines());
    } catch (InterruptedException interrupted) {
      throw new CancellationException();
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

  private static boolean await(Process process, Plan plan, RunControl control)
      throws IOException, InterruptedException {
    long seenBytes = 0;
    Duration still = Duration.ZERO;
    while (!process.waitFor(POLL)) {
      List<Path> logs = logsIn(plan.folder());
      long bytes = logs.stream().mapToLong(log -> log.toFile().length()).sum();
      still = bytes == seenBytes ? still.plus(POLL) : Duration.ZERO;
      seenBytes = bytes;
      Duration limit =
          logs.isEmpty()
              ? START_UP.plus(plan.timeout())
              : (logs.stream().allMatch(TappedRun::isFinished) ? plan.timeout() : plan.patience());
      if (still.compareTo(limit) > 0 || control.isCancelled()) {

        control.checkNotCancelled();
        return false;
      }
      control.progress(Math.min(1, (double) bytes / (double) Math.max(1, plan.expectedBytes())));
    }
    return true;
  }

  private static void relay(Process process, Secrets secrets, OutputTail tail, RunControl control) {
    Lines.relay(
        process.getInputStream(),
        line -> {
          String masked = secrets.mask(line);
          tail.accept(masked);
          control.log(NodeOutput.label("process") + masked);
        });
  }
}
