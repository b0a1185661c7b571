package dev.reprise.engine.recording.delivery;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A delivery log, ours or Cerulion's, as far as it can be read. It holds no message, only where
 * each is.
 *
 * @param steps by number
 * @param refusals what the process used that no replay can follow
 * @param end null in Cerulion's logs and in those that were cut
 * @param incomplete why it is not whole, or empty
 * @param offered by subscription, what all of its publishers are known to have offered
 */
public record DeliveryLog(
    Path path,
    boolean byCerulion,
    RosProcess process,
    Set<String> nodes,
    Map<Integer, Entity> entities,
    List<Step> steps,
    List<String> refusals,
    @Nullable Event end,
    String incomplete,
    Threads threads,
    Map<Integer, Qos> offered,
    ClockReads clockReads) {
  public static boolean is(Recording recording) {
    return Vocabulary.of(recording.info()) == Vocabulary.PROCESS;
  }

  /** False too for a file that cannot be opened, which whoever reads it next explains. */
  public static boolean isAt(Path path) {
    try (Recording recording = Recordings.open(path)) {
      return is(recording);
    } catch (RecordingException unreadable) {
      return false;
    }
  }

  /** Reads all of it. */
  public static DeliveryLog of(Recording recording) {
    if (recording instanceof SteppedRecording stepped) {
      return stepped.log();
    }
    if (!is(recording)) {
      throw RepriseException.refused(
          recording.path()
              + " is not a delivery log. `reprise ros2 run --record-deliveries DIR PACKAGE"
              + " EXECUTABLE` records one, and `--input BAG` feeds it a bag");
    }
    return recording.info().library().equals(Vocabulary.CERULION_LOG_LIBRARY)
        ? CerulionLogReader.read(recording)
        : LogReader.read(recording, null);
  }

  /** Its steps get the numbers and times of those that they replay. */
  public static DeliveryLog ofReplay(Recording replayed, DeliveryLog baseline) {
    return LogReader.read(replayed, baseline);
  }

  public boolean has(Entity.Role role, String topic) {
    return entities.values().stream()
        .anyMatch(entity -> entity.role() == role && entity.topic().equals(topic));
  }

  public long lastStep() {
    return steps.isEmpty() ? 0 : steps.getLast().number();
  }

  /**
   * The messages and timer firings that it took, or the messages that it sent, without the chatter.
   */
  public Stream<Step.Item> items(boolean outputs) {
    return steps.stream()
        .flatMap(step -> step.items().stream())
        .filter(item -> item.lane().isOutput() == outputs && !item.lane().entity().isChatter());
  }

  /** Why Reprise cannot replay it at all. */
  public List<String> reasonsAgainstReplay() {
    List<String> reasons = new ArrayList<>();
    if (byCerulion) {
      reasons.add(
          "Cerulion recorded it, and only `cerulion ros2 run --replay-deliveries` can replay it");
    }
    refusals.forEach(refusal -> reasons.add("the process uses " + refusal));
    if (end != null && !end.ending().isOrderly()) {
      reasons.add("it is of a replay that did not get to the end");
    }
    return reasons;
  }
}
