package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs a baseline's launch with its simultaneous events in other orders, to show the races that one
 * fixed order hides.
 */
public final class Shuffle {
  /**
   * What a node sent differently under the first seed that changed it.
   *
   * @param frame counted among those that the node sent on the topic
   * @param field empty where one run lacks the frame, or no field can be named
   */
  public record Dependence(String node, String topic, long seed, long frame, String field) {}

  /**
   * @param dependences in the order in which they were found
   * @param failures by seed
   */
  public record Result(List<Dependence> dependences, SortedMap<Long, NodeFailure> failures) {
    public ExitCode exitCode() {
      if (!failures.isEmpty()) {
        return ExitCode.NODE_FAILED;
      }
      return dependences.isEmpty() ? ExitCode.PASS : ExitCode.DATA_DIVERGED;
    }
  }

  private Shuffle() {}

  /** Tries the seeds from 1 to the count. */
  public static Result run(LaunchReplay replay, int count, RunControl control) {
    Map<String, Dependence> found = new LinkedHashMap<>();
    SortedMap<Long, NodeFailure> failures = new TreeMap<>();
    try (ScratchFolder scratch = ScratchFolder.create("reprise-shuffle-")) {
      Path file = scratch.path().resolve("shuffled.mcap");
      for (long seed = 1; seed <= count; seed++) {
        control.log("shuffling with seed " + seed + " of " + count);
        replay.writeShuffled(seed, file);
        try (Recording shuffled = Recordings.open(file)) {
          NodeFailure failure = RecordedFailure.read(shuffled).orElse(null);
          if (failure == null) {
            compare(replay.baseline(), shuffled, seed, found, control);
          } else {
            failures.put(seed, failure);
          }
        }
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("keep the shuffled runs", failure);
    }
    return new Result(List.copyOf(found.values()), failures);
  }

  /**
   * Each node's frames are compared by themselves, since those of several may interleave in any
   * way.
   */
  private static void compare(
      Recording baseline,
      Recording shuffled,
      long seed,
      Map<String, Dependence> found,
      RunControl control) {
    Map<String, Channel> outputs = new LinkedHashMap<>();
    Stream.of(baseline, shuffled)
        .flatMap(run -> run.info().channels().stream())
        .filter(channel -> channel.metadata().containsKey(Journal.NODE_KEY))
        .forEach(channel -> outputs.put(laneName(channel), channel));
    ComparisonPlan exact = ComparisonPlan.exact(List.copyOf(outputs.keySet()), null);
    Consumer<Observation> sink =
        observation -> {
          Channel channel = requireNonNull(outputs.get(observation.topic()));
          String node = requireNonNull(channel.metadata().get(Journal.NODE_KEY));
          if (observation instanceof Observation.Differing pair && pair.difference().differs()) {
            String field =
                pair.difference().fields().stream()
                    .findFirst()
                    .map(FieldDifference::path)
                    .orElse("");
            found.putIfAbsent(
                pair.topic(),
                new Dependence(node, channel.topic(), seed, pair.baseline().index(), field));
          } else if (observation instanceof Observation.Unpaired alone) {
            found.putIfAbsent(
                alone.topic(),
                new Dependence(node, channel.topic(), seed, alone.frame().index(), ""));
          }
        };
    try (FrameCursor first = new WatchedFrames(baseline, control, false);
        FrameCursor second = new WatchedFrames(shuffled, control, false)) {
      Comparison.run(
          byLane(baseline, first),
          byLane(shuffled, second),
          new ComparisonPlan(exact.topics(), exact.measuring(), false, 0, null),
          Tolerances.NONE,
          sink,
          (_, _) -> {});
    }
  }

  private static Run byLane(Recording run, FrameCursor frames) {
    return new Run(
        run.info().channels().stream()
            .map(
                channel ->
                    new Channel(
                        channel.index(),
                        laneName(channel),
                        channel.messageEncoding(),
                        channel.schema(),
                        channel.metadata()))
            .toList(),
        frames,
        Decoders.of(run, TypeCatalog.builtIn())::forChannel,
        null,
        Map.of(),
        () -> false);
  }

  private static String laneName(Channel channel) {
    return channel.topic() + " " + channel.metadata().get(Journal.NODE_KEY);
  }
}
