package dev.reprise.engine.inspect.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.recording.index.TopicFrames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The frames that one run shows at a time. They are looked up on the thread that owns the run's
 * index, which may be closed while another thread reads them.
 *
 * @param topics by the run's own name. The last frame of each is the one shown
 * @param transforms the TF frames around the time, where the whole run's tree is thinned
 */
public record FramesAt(Map<String, Span> topics, List<Span> transforms) {
  private static final long TRANSFORM_BLOCK_NS = 2_000_000_000;
  private static final int MOST_TRANSFORM_FRAMES = 50_000;

  /**
   * Consecutive frames of a topic.
   *
   * @param chosen whether its last frame was asked for, and is not merely the latest
   */
  public record Span(int firstIndex, List<Long> locators, boolean chosen) {
    int lastIndex() {
      return firstIndex + locators.size() - 1;
    }
  }

  /**
   * @param timeNs on the baseline's clock
   * @param chosen by the scene's name for a topic, the frame to show in place of its latest
   */
  public static FramesAt of(
      SceneRun run, long timeNs, Map<String, Integer> chosen, Predicate<String> shown) {
    long ownNs = timeNs - run.toBaselineClockNs();
    RunGeometry geometry = run.geometry();
    Map<String, Span> topics = new TreeMap<>();
    List<Span> transforms = new ArrayList<>();
    geometry
        .layers()
        .forEach(
            (topic, layer) -> {
              TopicFrames frames = requireNonNull(geometry.run().index().topics().get(topic));
              String name = run.nameOf(topic);
              if (layer.isMomentary() && shown.test(name)) {
                int end =
                    Math.min(
                        frames.size(), chosen.getOrDefault(name, frames.firstAfter(ownNs) - 1) + 1);
                int count = layer == Layer.MARKERS ? MarkerBoard.MOST_FRAMES_BACK : 1;
                if (end > 0) {
                  topics.put(
                      topic, span(frames, Math.max(0, end - count), end, chosen.containsKey(name)));
                }
              } else if (layer == Layer.TRANSFORMS
                  && !TransformReader.isStatic(topic)
                  && geometry.transforms().isThinned()) {
                // Whole blocks, so that playback reads them again only now and then.
                long blockNs = ownNs - Math.floorMod(ownNs, TRANSFORM_BLOCK_NS);
                int first = frames.firstAtOrAfter(blockNs - TRANSFORM_BLOCK_NS);
                int end = frames.firstAfter(blockNs + 2 * TRANSFORM_BLOCK_NS);
                transforms.add(
                    span(frames, first, Math.min(end, first + MOST_TRANSFORM_FRAMES), false));
              }
            });
    return new FramesAt(topics, transforms);
  }

  private static Span span(TopicFrames frames, int from, int to, boolean chosen) {
    return new Span(from, IntStream.range(from, to).mapToObj(frames::locator).toList(), chosen);
  }
}
