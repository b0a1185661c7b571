package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The launch files, and what else a recorded process's launch had read, as they are today. */
record LaunchSources(DeliveryLog log, ParameterFiles files) {
  /**
   * The launch to ask for today's values; empty if the recorded ones still hold.
   *
   * @throws RepriseException if they may not, and the log names no launch that can be run
   */
  Optional<LaunchFile> launchIfEdited() {
    for (Map.Entry<String, Long> source : log.process().launchSources().entrySet()) {
      Path today = find(source.getKey()).orElse(null);
      if (today == null
          ? hasCopiedValues()
          : hashOf(ParameterFiles.read(today)) != source.getValue()) {
        String what = today == null ? source.getKey() + " cannot be found" : today + " has changed";
        return Optional.of(
            launch()
                .orElseThrow(
                    () ->
                        RepriseException.refused(
                            "the process had its arguments from a launch, and %s. That launch is in no package, and Reprise runs no path from a log, so today's values cannot be tested. Record again, or use --recorded-parameters"
                                .formatted(what))));
      }
    }
    return Optional.empty();
  }

  /**
   * The recorded launch, at today's paths.
   *
   * @param parameterFiles today's paths of those that it had read
   */
  LaunchList today(List<Path> parameterFiles) {
    Stream<Path> sources =
        log.process().launchSources().keySet().stream().flatMap(path -> find(path).stream());
    return new LaunchList(
        launch().map(LaunchFile::words).orElse(log.process().launchWords()),
        Stream.concat(parameterFiles.stream(), sources).toList());
  }

  /** Whether the process got values that are in no parameter file of today. */
  boolean hasCopiedValues() {
    return log.process().files().keySet().stream()
            .anyMatch(
                path -> files.isGenerated(path) && !path.endsWith(Configuration.OVERRIDES_FILE))
        || log.items(false)
            .map(item -> item.lane().schema())
            .anyMatch(schema -> schema != null && schema.name().equals(LoadRequest.TYPE_NAME));
  }

  private Optional<LaunchFile> launch() {
    List<String> words =
        log.process().launchWords().stream().filter(word -> !word.startsWith("-")).toList();
    return words.size() < 2
        ? Optional.empty()
        : Optional.of(new LaunchFile(words.get(0), words.get(1), words.subList(2, words.size())))
            .filter(LaunchFile::namesNoProgram)
            .map(launch -> launch.relocated(files.paths()));
  }

  private Optional<Path> find(String path) {
    try {
      return Optional.of(files.paths().today(path)).filter(Files::isRegularFile);
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }

  /** FNV-1a, as in the tap. */
  static long hashOf(byte[] content) {
    long hash = 0xcbf29ce484222325L;
    for (byte next : content) {
      hash = (hash ^ Byte.toUnsignedLong(next)) * 0x100000001b3L;
    }
    return hash;
  }
}
