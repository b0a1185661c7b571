package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Question;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns a bag into what the tap feeds a process: ROS 2 messages, and a /clock if the bag has none.
 */
final class BagScript {
  private static final String CLOCK = Entity.CLOCK;
  private static final byte[] TICK =
      Event.input(Entity.Role.SUBSCRIPTION, CLOCK, "rosgraph_msgs/msg/Clock").encode();
  private final Recording bag;
  private final BagTopics topics;
  private final boolean hasClock;
  private final Path folder;
  private long firstNs = -1;

  /** Added to the bag's times where a lead would otherwise begin before time 0. */
  private long shiftNs;

  /**
   * @param topics names or globs; empty for all
   * @param folder for the scripts
   */
  BagScript(Recording bag, List<String> topics, Path folder) {
    this.folder = folder;
    this.bag = bag;
    this.topics = new BagTopics(bag, topics, _ -> true);
    hasClock = this.topics.names().contains(CLOCK);
  }

  long count(String topic) {
    return topics.count(topic);
  }

  String whyNotFed(String topic) {
    return topics.whyNotFed(topic);
  }

  /**
   * Returns two scripts: what comes before the bag, and the bag, which is written only when it has
   * to be.
   *
   * @param leadNs how long before the bag's first message the process starts
   * @param requests made as it starts
   */
  List<Path> write(long leadNs, List<Script.Request> requests, RunControl control)
      throws IOException {
    List<Path> files = List.of(folder.resolve("lead"), folder.resolve("bag"));
    if (firstNs < 0) {
      writeBag(files.getLast(), control);
    }
    if (Math.max(0, leadNs - firstNs) != shiftNs) {
      shiftNs = Math.max(0, leadNs - firstNs);
      writeBag(files.getLast(), control);
    }
    long startNs = firstNs + shiftNs - leadNs;
    try (Script script = new Script(files.getFirst())) {
      script.add(startNs, Event.of(Event.Kind.START).withValues(startNs, startNs));
      for (String topic : topics.names()) {
        script.add(
            startNs, Event.answer(Question.OFFERED_QOS, topic, topics.offered(topic).bits()));
      }
      for (int i = 0; i < requests.size(); i++) {
        script.add(startNs, requests.get(i), i + 1);
      }
      for (long timeNs = startNs;
          !hasClock && timeNs < startNs + leadNs;
          timeNs += BagTopics.CLOCK_PERIOD_NS) {
        tick(script, timeNs);
      }
    }
    return files;
  }

  private static void tick(Script script, long timeNs) throws IOException {
    script.add(timeNs, TICK, BagTopics.clockAt(timeNs));
  }

  private void writeBag(Path file, RunControl control) throws IOException {
    long clockNs = -1;
    try (Script script = new Script(file);
        FrameCursor frames = new WatchedFrames(bag, control, false)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        BagTopics.Topic topic = topics.of(frame.channel()).orElse(null);
        if (topic == null) {
          continue;
        }
        long timeNs = frame.logTimeNs();
        BagTopics.refuseLongGap(bag, clockNs < 0 ? timeNs : clockNs, timeNs);
        while (clockNs < timeNs) {
          clockNs =
              clockNs < 0 || hasClock
                  ? timeNs
                  : Math.min(timeNs, clockNs + BagTopics.CLOCK_PERIOD_NS);
          if (!hasClock) {
            tick(script, clockNs + shiftNs);
          }
        }
        firstNs = firstNs < 0 ? timeNs : firstNs;
        script.add(timeNs + shiftNs, topic.take(), topic.toCdr().apply(frame));
      }
    } catch (DecodeException | IllegalArgumentException invalid) {
      throw BagTopics.cannotFeed(bag, invalid);
    }
    if (clockNs < 0) {
      throw RepriseException.refused(
          bag.path() + " has no message that can be fed to a ROS 2 process");
    }
  }
}
