package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.value.Decoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Some topics of one run, to be read by a {@link FrameScan}. It refers to no index, so any thread
 * may use it, and it stays equal when only the verdict changes.
 *
 * @param topics by the names that this run gives them
 */
public record RunTopics(
    Side side, IndexedRecording run, Map<String, Topic> topics, long toBaselineClockNs) {
  /**
   * @param name the baseline's, as on its lane
   * @param frames as many as the index has, which is all that precede any damage
   */
  public record Topic(String name, int frames) {}

  /** One for each run that has frames on a wanted lane, the baseline first. */
  public static List<RunTopics> of(Inspection inspection, Predicate<String> wanted) {
    List<RunTopics> runs = new ArrayList<>();
    for (Side side : Side.values()) {
      IndexedRecording run = inspection.run(side);
      Candidate candidate = side == Side.CANDIDATE ? inspection.candidate() : null;
      Map<String, Topic> topics = new HashMap<>();
      for (Lane lane : inspection.lanes()) {
        if (lane instanceof TopicLane && wanted.test(lane.name()) && lane.events(side).size() > 0) {
          topics.put(
              candidate == null ? lane.name() : candidate.ownTopic(lane.name()),
              new Topic(lane.name(), lane.events(side).size()));
        }
      }
      if (run != null && !topics.isEmpty()) {
        runs.add(
            new RunTopics(
                side, run, topics, candidate == null ? 0 : candidate.toBaselineClockNs()));
      }
    }
    return runs;
  }

  /** The topics with such a type. Finding a decoder may read files, so not on the UI thread. */
  public RunTopics withType(Predicate<Decoder> wanted) {
    Map<String, Topic> kept = new HashMap<>();
    for (Channel channel : run.recording().info().channels()) {
      Topic topic = topics.get(channel.topic());
      Decoder decoder = topic == null ? null : run.decoders().forChannel(channel).decoder();
      if (topic != null && decoder != null && wanted.test(decoder)) {
        kept.put(channel.topic(), topic);
      }
    }
    return new RunTopics(side, run, kept, toBaselineClockNs);
  }

  public long frames() {
    return topics.values().stream().mapToLong(Topic::frames).sum();
  }
}
