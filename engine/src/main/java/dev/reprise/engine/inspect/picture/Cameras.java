package dev.reprise.engine.inspect.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which image topics a recording's detection topics may be about. */
public record Cameras(
    List<String> imageTopics, List<String> detectionTopics, @Nullable Graph graph) {
  /** Reads schemas and an attachment, so do not call it on the UI thread. */
  public static Cameras of(Recording recording, Decoders decoders) {
    return of(recording, decoders, Meaning::isImage);
  }

  /** As {@link #of}, for a caller that can also decode {@link Video}. */
  public static Cameras withVideo(Recording recording, Decoders decoders) {
    return of(recording, decoders, meaning -> meaning.isImage() || meaning == Meaning.VIDEO);
  }

  private static Cameras of(Recording recording, Decoders decoders, Predicate<Meaning> isCamera) {
    Map<String, Meaning> topics = new TreeMap<>();
    recording
        .info()
        .channels()
        .forEach(
            channel ->
                topics.putIfAbsent(channel.topic(), Meaning.of(decoders.forChannel(channel))));
    return new Cameras(
        topics.keySet().stream()
            .filter(topic -> isCamera.test(requireNonNull(topics.get(topic))))
            .toList(),
        topics.keySet().stream().filter(topic -> topics.get(topic) == Meaning.DETECTIONS).toList(),
        graph(recording));
  }

  /** The likeliest first: those that its node reads, then those further upstream, then by name. */
  public List<String> imagesFor(String detectionTopic) {
    List<String> upstream = upstreamOf(detectionTopic);
    return imageTopics.stream()
        .sorted(
            Comparator.<String>comparingInt(
                    topic -> upstream.contains(topic) ? upstream.indexOf(topic) : Integer.MAX_VALUE)
                .thenComparingInt(
                    topic -> -Arrays.mismatch(topic.toCharArray(), detectionTopic.toCharArray())))
        .toList();
  }

  public List<String> detectionsFor(String imageTopic) {
    return detectionTopics.stream()
        .filter(topic -> imagesFor(topic).indexOf(imageTopic) == 0)
        .toList();
  }

  boolean isFedByCamera(String topic) {
    return upstreamOf(topic).stream().anyMatch(imageTopics::contains);
  }

  /** Nearest first. */
  private List<String> upstreamOf(String topic) {
    List<String> found = new ArrayList<>(List.of(topic));
    for (int i = 0; graph != null && i < found.size(); i++) {
      String written = found.get(i);
      graph.nodes().stream()
          .filter(
              node -> node.outputs().stream().anyMatch(output -> output.topic().equals(written)))
          .flatMap(node -> node.inputs().stream())
          .map(Graph.Input::topic)
          .filter(read -> !found.contains(read))
          .forEachOrdered(found::add);
    }
    return found;
  }

  /** The graph only ranks the images, so they are still shown where it cannot be read. */
  private static @Nullable Graph graph(Recording recording) {
    try {
      return RecordedGraph.read(recording).orElse(null);
    } catch (RepriseException unreadable) {
      return null;
    }
  }
}
