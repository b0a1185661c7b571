package dev.reprise.views.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Box;
import dev.reprise.engine.inspect.picture.Points;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.frame.LoadedFrame;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns frames into a picture, on the reader. */
final class Pictures {
  static final Picture NONE =
      new Picture.Explanation("Select an image, detections, a laser scan or a point cloud.");

  private Pictures() {}

  static Picture of(Meaning content, FramePair pair, RelatedFrames related) {
    return switch (content) {
      case RAW_IMAGE, COMPRESSED_IMAGE -> withDetections(bySide(pair, Pictures::raster), related);
      case DETECTIONS -> overImages(bySide(pair, frame -> Box.read(members(frame))), related);
      case SCAN -> Picture.FromAbove.of(bySide(pair, frame -> Points.ofScan(members(frame))));
      case CLOUD -> Picture.FromAbove.of(bySide(pair, frame -> Points.ofCloud(members(frame))));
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

  private static Picture overImages(Map<Side, List<Box>> boxes, RelatedFrames images) {
    Map<Side, Raster> rasters = new EnumMap<>(Side.class);
    String note =
        images.frames().isEmpty()
            ? "The recording has no image to draw these boxes on."
            : "over " + images.describe();
    try {
      for (RelatedFrames.Located located : images.frames()) {
        rasters.put(located.side(), raster(requireNonNull(located.frame().get())));
      }
    } catch (UnreadableException problem) {
      rasters.clear();
      note = images.describe() + ": " + problem.getMessage();
    }
    return Picture.Images.of(rasters, boxes, note);
  }

  private static Raster raster(LoadedFrame frame) {
    return Raster.read(members(frame));
  }

  private static MessageFields members(LoadedFrame frame) {
    DecodedFrame decoded = frame.decoded();
    if (decoded == null) {
      throw new UnreadableException("The frame cannot be decoded: " + frame.problem());
    }
    return new MessageFields(decoded.fields());
  }

  private static <T> Map<Side, T> bySide(FramePair pair, Function<LoadedFrame, T> read) {
    Map<Side, T> results = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      LoadedFrame frame = pair.frame(side);
      try {
        if (frame != null) {
          results.put(side, read.apply(frame));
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
