package dev.reprise.views.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Box;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.VideoPacket;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns frames into a picture, in the background. */
final class Pictures {
  static final Picture NONE =
      new Picture.Explanation("Select an image, a frame of video, or detections.");

  private Pictures() {}

  /**
   * @param videos for each image that is drawn, how to decode it if it is video
   */
  static Picture of(
      Meaning content, FramePair pair, RelatedFrames related, Map<Side, Supplier<Raster>> videos) {
    return switch (content) {
      case RAW_IMAGE, COMPRESSED_IMAGE, VIDEO ->
          withDetections(bySide(pair, (side, frame) -> raster(frame, videos.get(side))), related);
      case DETECTIONS ->
          overImages(bySide(pair, (_, frame) -> Box.read(members(frame))), related, videos);
      case SCAN, CLOUD -> new Picture.Explanation("Scans and point clouds are shown in Scene.");
      default -> NONE;
    };
  }

  private static Picture withDetections(Map<Side, Raster> rasters, RelatedFrames detections) {
    Map<Side, List<Box>> boxes = new EnumMap<>(Side.class);
    String note = detections.frames().isEmpty() ? "" : "boxes from " + detections.describe();
    try {
      for (RelatedFrames.Located located : detections.frames()) {
        boxes
            .computeIfAbsent(located.side(), _ -> new ArrayList<>())
            .addAll(Box.read(members(requireNonNull(located.frame().get()))));
      }
    } catch (UnreadableException problem) {
      boxes.clear();
      note = detections.describe() + ": " + problem.getMessage();
    }
    return Picture.Images.of(rasters, boxes, note);
  }

  private static Picture overImages(
      Map<Side, List<Box>> boxes, RelatedFrames images, Map<Side, Supplier<Raster>> videos) {
    Map<Side, Raster> rasters = new EnumMap<>(Side.class);
    String note =
        images.frames().isEmpty()
            ? "The recording has no image to draw these boxes on."
            : "over " + images.describe();
    try {
      for (RelatedFrames.Located located : images.frames()) {
        rasters.put(
            located.side(),
            raster(requireNonNull(located.frame().get()), videos.get(located.side())));
      }
    } catch (UnreadableException problem) {
      rasters.clear();
      note = images.describe() + ": " + problem.getMessage();
    }
    return Picture.Images.of(rasters, boxes, note);
  }

  private static Raster raster(LoadedFrame frame, @Nullable Supplier<Raster> video) {
    MessageFields message = members(frame);
    return video != null
            && (VideoPacket.isOne(message) || Meaning.of(frame.decoding()) == Meaning.VIDEO)
        ? video.get()
        : Raster.read(message);
  }

  private static MessageFields members(LoadedFrame frame) {
    DecodedFrame decoded = frame.decoded();
    if (decoded == null) {
      throw new UnreadableException("The frame cannot be decoded: " + frame.problem());
    }
    return new MessageFields(decoded.fields());
  }

  private static <T> Map<Side, T> bySide(FramePair pair, BiFunction<Side, LoadedFrame, T> read) {
    Map<Side, T> results = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      LoadedFrame frame = pair.frame(side);
      try {
        if (frame != null) {
          results.put(side, read.apply(side, frame));
        }
      } catch (UnreadableException problem) {
        throw pair.isPaired()
            ? new UnreadableException(FrameViewModel.titleOf(side) + ": " + problem.getMessage())
            : problem;
      }
    }
    return results;
  }
}
