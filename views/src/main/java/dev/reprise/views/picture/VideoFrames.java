package dev.reprise.views.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Video;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.VideoPacket;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.FrameScan;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the frames around a video frame on the UI thread, so that another thread can decode it. */
final class VideoFrames {
  private record Stream(IndexedRecording run, String topic) {}

  private final Inspection inspection;
  private final Map<Side, Map.Entry<Stream, Video>> last = new EnumMap<>(Side.class);

  VideoFrames(Inspection inspection) {
    this.inspection = inspection;
    inspection.candidateProperty().subscribe(last::clear);
    inspection.baselineProperty().subscribe(last::clear);
  }

  /** The supplier is for the one thread that draws pictures, and only if the frame is video. */
  Supplier<Raster> locate(TopicLane lane, Side side, int index) {
    IndexedRecording run = requireNonNull(inspection.run(side));
    Stream stream = new Stream(run, lane.name());
    Video video =
        requireNonNull(
                last.compute(
                    side,
                    (_, known) ->
                        known != null && known.getKey().equals(stream)
                            ? known
                            : Map.entry(
                                stream, new Video(System.getenv().getOrDefault("PATH", "")))))
            .getValue();
    int frames = lane.events(side).size();
    int from = Math.max(0, index - Video.MAX_FRAMES_BACK);
    long first = lane.locator(side, 0);
    long[] near =
        IntStream.range(from, Math.min(frames, index + Video.MAX_FRAMES_AHEAD + 1))
            .mapToLong(frame -> lane.locator(side, frame))
            .toArray();
    return () ->
        video.picture(
            frame ->
                VideoPacket.read(
                    new MessageFields(
                        FrameScan.decodeAt(run, frame == 0 ? first : near[frame - from]).fields())),
            frames,
            index);
  }
}
