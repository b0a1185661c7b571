package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.FramesAt;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.MomentReader;
import dev.reprise.engine.inspect.scene.SceneRun;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.inspect.scene.World;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.TopicLane;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the state that a request asks for, and keeps what the next is likely to share. For one
 * thread.
 */
final class SceneLoader {
  /** The name under which the TF tree's axes are shown or hidden. */
  static final String TREE = "TF tree";

  /**
   * @param fixedFrame null for the most suitable
   * @param choice null for the suggested
   * @param lanes for their verdict's pairs alone
   * @param switched by name, the layers and tracks that the user has shown or hidden
   */
  record Request(
      List<SceneRun> runs,
      @Nullable String fixedFrame,
      TrackComparison.@Nullable Choice choice,
      List<Lane> lanes,
      String selectedTopic,
      Map<String, Boolean> switched,
      long timeNs,
      Map<Side, FramesAt> frames,
      boolean showsInputs,
      boolean withDistances) {}

  private World world = SceneState.EMPTY.world();
  private MomentReader moments = new MomentReader(world);
  private @Nullable String fixedFrame;
  private @Nullable TrackComparison comparison;
  private @Nullable TopicLane pairedBy;

  SceneState load(Request request) {
    if (!request.runs().equals(world.runs()) || !Objects.equals(request.fixedFrame(), fixedFrame)) {
      world = new World(request.runs(), request.fixedFrame());
      fixedFrame = request.fixedFrame();
      moments = new MomentReader(world);
      comparison = null;
    }
    compare(request);
    Moment moment = moments.read(request.timeNs(), request.frames(), request.withDistances());
    return new SceneState(
        world,
        comparison,
        tracks(request),
        request.switched().getOrDefault(TREE, true)
            ? moment
            : new Moment(moment.items(), List.of()),
        request.timeNs(),
        request.showsInputs());
  }

  private void compare(Request request) {
    TrackComparison.Choice choice = request.choice() != null ? request.choice() : suggest(request);
    TopicLane lane =
        choice != null && choice.isAcrossRuns() && choice.first().side() == Side.BASELINE
            ? comparedLane(request, choice.first().name())
            : null;
    if (choice == null) {
      comparison = null;
    } else if (comparison == null
        || !choice.equals(comparison.choice())
        || !Objects.equals(lane, pairedBy)) {
      pairedBy = lane;
      comparison =
          TrackComparison.of(
                  world, choice, lane == null ? null : index -> lane.partner(Side.BASELINE, index))
              .orElse(null);
    }
  }

  /** The selected trajectory; else the one that was compared last; else one that differs. */
  private TrackComparison.@Nullable Choice suggest(Request request) {
    String last = comparison == null ? "" : comparison.first().topic();
    return TrackComparison.suggest(
            world,
            topic -> topic.equals(request.selectedTopic()) ? 2 : topic.equals(last) ? 1 : 0,
            topic -> {
              TopicLane lane = comparedLane(request, topic);
              return lane != null && !requireNonNull(lane.result()).violations().isEmpty();
            })
        .orElse(null);
  }

  private static @Nullable TopicLane comparedLane(Request request, String topic) {
    for (Lane lane : request.lanes()) {
      if (lane instanceof TopicLane compared
          && compared.result() != null
          && lane.name().equals(topic)) {
        return compared;
      }
    }
    return null;
  }

  /** Unless the user says otherwise: the compared and the selected, or else the most telling. */
  private List<Track> tracks(Request request) {
    List<Track> compared =
        comparison == null ? List.of() : List.of(comparison.first(), comparison.second());
    boolean anyFramed = world.tracks().stream().anyMatch(Track::hasFrame);
    Predicate<Track> usual =
        track ->
            track.key().name().equals(request.selectedTopic())
                || (compared.isEmpty() && (track.hasFrame() || !anyFramed));
    return Stream.concat(
            world.tracks().stream()
                .filter(
                    track -> compared.stream().noneMatch(other -> other.key().equals(track.key())))
                .filter(
                    track ->
                        request.switched().getOrDefault(track.key().name(), usual.test(track))),
            compared.stream()
                .filter(track -> request.switched().getOrDefault(track.key().name(), true)))
        .toList();
  }
}
