package dev.reprise.engine.candidate.ros2;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The environment in which the tap cuts a process off from the network and from devices. */
public final class Isolation {
  private Isolation() {}

  /**
   * Returns a copy, so that the given command can be run again.
   *
   * @param folder for what the tap writes
   * @param isExact whether the run must not depend on how many processors there are
   */
  public static ProcessBuilder apply(
      ProcessBuilder given, ProcessOptions options, Path folder, boolean isExact) {
    ProcessBuilder command = new ProcessBuilder(given.command());
    Map<String, String> variables = command.environment();
    variables.putAll(given.environment());
    variables
        .keySet()
        .removeAll(List.of(TappedRun.REPLAY, TappedRun.REPLAY_SCRIPT, TappedRun.FEED_SCRIPT));
    variables.put(TappedRun.RECORD, folder.toString());
    variables.put(
        "REPRISE_TAP_SANDBOX",
        (options.network() ? "network\n" : "")
            + options.devices().stream()
                .map(device -> device.toAbsolutePath().normalize() + "\n")
                .collect(joining()));
    variables.put("PYTHONUNBUFFERED", "1");
    if (isExact) {
      // These pools are not scheduled, and the order in which they add up numbers varies.
      variables.put("OMP_THREAD_LIMIT", "1");
      variables.put("OPENBLAS_NUM_THREADS", "1");
    }
    return command;
  }

  /** Throws if that is why the tap did not let the process start. */
  public static void refuseIfUnconfined(Path folder) throws IOException {
    Path refusal = folder.resolve("refusal");
    if (Files.exists(refusal)) {
      throw RepriseException.refused(
          "this system allows no namespaces, so the process could reach "
              + Files.readString(refusal)
              + " and move a robot. Run it elsewhere, or allow that");
    }
  }
}
