package dev.reprise.engine.report;

import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.SampledPair;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.inspect.trajectory.LocalMetres;
import dev.reprise.engine.inspect.trajectory.PoseField;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.inspect.trajectory.TrajectoryReader;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the trajectories that a report draws from above. */
record TrackEvidence(Verdict verdict, Recording baseline, Lanes lanes) {
  private static final int MAX_TRACKS = 4;
  private static final int MAX_POINTS = 600;

  /** Reading a longer input would hold up the report. */
  private static final int MAX_INPUT_FRAMES = 500_000;

  /** Those that differ. A failure with none gets the robot's path, if the baseline has one. */
  List<Track> tracks() {
    List<Track> tracks =
        verdict.topics().stream()
            .flatMap(topic -> ofBoth(topic.topic()).stream())
            .limit(MAX_TRACKS)
            .toList();
    return tracks.isEmpty() && !verdict.divergences().isEmpty()
        ? ofBaseline().stream().toList()
        : tracks;
  }

  private Optional<Track> ofBoth(String topic) {
    Evidence.Topic evidence = verdict.evidence().topics().get(topic);
    if (evidence == null
        || verdict.pairs().matching(topic).streams() instanceof StreamMatch.ByFields) {
      return Optional.empty();
    }
    List<SampledPair> samples = evidence.samples();
    LocalMetres metres = new LocalMetres();
    Trajectory one = trajectory(samples, SampledPair::baseline, metres);
    Trajectory other = trajectory(samples, SampledPair::candidate, metres);
    if (one == null || other == null) {
      return Optional.empty();
    }
    List<TrajectoryError.Pair> pairs = TrajectoryError.pairByFrame(one, other, sample -> sample);
    TrajectoryError error = pairs.isEmpty() ? null : TrajectoryError.of(pairs, Alignment.NONE);
    if (error == null || error.worstMetres() == 0 || !Double.isFinite(error.worstMetres())) {
      return Optional.empty();
    }
    Set<Integer> marked = Set.of(pairs.get(error.worst()).first().frameIndex());
    return Optional.of(
        new Track(
            topic,
            one.frameId(),
            points(one, marked),
            points(other, marked),
            error.parting() < 0 ? null : gap(error, error.parting()),
            gap(error, error.worst())));
  }

  /** Each pose has the place and the time of its sample, so that partners share both. */
  private static @Nullable Trajectory trajectory(
      List<SampledPair> samples,
      Function<SampledPair, SampledPair.@Nullable Copy> side,
      LocalMetres metres) {
    TrajectoryReader reader = new TrajectoryReader(metres);
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < samples.size(); place++) {
      SampledPair.Copy copy = side.apply(samples.get(place));
      if (copy != null) {
        places.add(place);
        reader.add(copy.frame(), copy.decoding());
      }
    }
    return reader.trajectories().values().stream()
        .findFirst()
        .map(
            read ->
                read.with(
                    read.poses().stream()
                        .map(
                            pose -> {
                              int place = places.get(pose.frameIndex());
                              long timeNs = samples.get(place).timeNs();
                              return new TimedPose(
                                  place, timeNs, timeNs, pose.frameId(), pose.pose());
                            })
                        .toList()))
        .orElse(null);
  }

  /** Of the topics with a pose, that with the most frames is the likeliest to be the robot's. */
  private Optional<Track> ofBaseline() {
    RecordingInfo info = baseline.info();
    Decoders decoders = Decoders.of(baseline, TypeCatalog.builtIn());
    return info.channels().stream()
        .filter(
            channel -> info.frameCount(channel) > 1 && info.frameCount(channel) <= MAX_INPUT_FRAMES)
        .filter(
            channel ->
                Optional.ofNullable(decoders.forChannel(channel).decoder())
                    .flatMap(decoder -> PoseField.of(decoder.type()))
                    .filter(field -> field.kind() != PoseField.Kind.POINT)
                    .isPresent())
        .max(Comparator.comparingLong(info::frameCount))
        .flatMap(
            channel ->
                TrajectoryReader.read(baseline, decoders, channel.topic(), new LocalMetres())
                    .map(
                        path ->
                            new Track(
                                channel.topic(),
                                path.frameId(),
                                points(path, Set.of()),
                                List.of(),
                                null,
                                null)));
  }

  private List<Track.Point> points(Trajectory trajectory, Set<Integer> marked) {
    List<TimedPose> poses = trajectory.poses();
    int stride = Math.ceilDiv(poses.size(), MAX_POINTS);
    return IntStream.range(0, poses.size())
        .filter(
            i ->
                i % stride == 0
                    || i == poses.size() - 1
                    || marked.contains(poses.get(i).frameIndex()))
        .mapToObj(i -> point(poses.get(i)))
        .toList();
  }

  private Track.Gap gap(TrajectoryError error, int index) {
    TrajectoryError.Pair pair = error.pairs().get(index);
    return new Track.Gap(point(pair.first()), point(pair.second()), error.metres()[index]);
  }

  private Track.Point point(TimedPose pose) {
    return new Track.Point(
        lanes.seconds(pose.logTimeNs()), pose.position().x(), pose.position().y());
  }
}
