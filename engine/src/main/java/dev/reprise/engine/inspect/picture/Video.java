package dev.reprise.engine.inspect.picture;

import static dev.reprise.engine.meaning.VideoPacket.Part.KEYFRAME;
import static dev.reprise.engine.meaning.VideoPacket.Part.LEADING_PICTURE;
import static dev.reprise.engine.meaning.VideoPacket.Part.PICTURE;
import static dev.reprise.engine.meaning.VideoPacket.Part.SEQUENCE_PARAMETERS;

import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.VideoPacket;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The pictures of one video topic, each decoded from the keyframe before it. A few that follow are
 * decoded with it and kept, so that playing does not start ffmpeg for each. For one thread.
 */
public final class Video {
  /** How far before and after a frame its packets may be asked for. The first may be, too. */
  public static final int MAX_FRAMES_BACK = 3000;

  public static final int MAX_FRAMES_AHEAD = 30;

  private static final long KEPT_BYTES = 32 << 20;

  private record Picture(int frame, long shownAt) {}

  private final String searchPath;
  private final Map<Integer, Raster> kept = new HashMap<>();

  /**
   * @param searchPath where to look for ffmpeg, as in PATH
   */
  public Video(String searchPath) {
    this.searchPath = searchPath;
  }

  /**
   * @param packets by their index in the topic
   * @throws UnreadableException with the reason why there is no picture
   */
  public Raster picture(IntFunction<VideoPacket> packets, int frames, int index) {
    Raster known = kept.get(index);
    if (known != null) {
      return known;
    }
    VideoPacket wanted = packets.apply(index);
    Ffmpeg ffmpeg = Ffmpeg.find(searchPath, wanted.codec());
    if (!wanted.parts().contains(PICTURE)) {
      throw new UnreadableException(
          wanted.parts().isEmpty()
              ? "The data is not " + wanted.codec().title() + " in the Annex B format."
              : "This frame holds the video's parameters, and no picture.");
    }
    int keyframe = keyframeFor(packets, index);
    int last = index;
    while (last + 1 < frames
        && last - index < MAX_FRAMES_AHEAD
        && !packets.apply(last + 1).parts().contains(KEYFRAME)) {
      last++;
    }
    try {
      return decode(ffmpeg, packets, keyframe, index, last);
    } catch (UnreadableException perhapsInALaterFrame) {
      if (last == index) {
        throw perhapsInALaterFrame;
      }
      return decode(ffmpeg, packets, keyframe, index, index);
    }
  }

  private static int keyframeFor(IntFunction<VideoPacket> packets, int index) {
    int keyframesBack = packets.apply(index).parts().contains(LEADING_PICTURE) ? 2 : 1;
    for (int frame = index; frame >= Math.max(0, index - MAX_FRAMES_BACK); frame--) {
      if (packets.apply(frame).parts().contains(KEYFRAME) && --keyframesBack == 0) {
        return frame;
      }
    }
    throw new UnreadableException(
        index > MAX_FRAMES_BACK
            ? String.format(
                Locale.ROOT,
                "The video has no keyframe in the %,d frames before this one.",
                MAX_FRAMES_BACK)
            : "The recording starts after this frame's keyframe, so it cannot be decoded. Select a"
                + " later frame.");
  }

  private Raster decode(
      Ffmpeg ffmpeg, IntFunction<VideoPacket> packets, int keyframe, int index, int last) {
    kept.clear();
    try (ScratchFolder scratch = ScratchFolder.create("reprise-video-")) {
      Path stream = scratch.path().resolve("stream");
      List<Integer> shown = write(stream, packets, keyframe, index, last);
      int skipped = shown.indexOf(index);
      Map<Integer, Raster> decoded = new HashMap<>();
      Ffmpeg.Outcome outcome =
          ffmpeg.decode(
              stream,
              skipped,
              (picture, number) -> {
                if (skipped + number < shown.size()
                    && (long) number * picture.sampleCount() < KEPT_BYTES) {
                  decoded.put(shown.get(skipped + number), picture);
                }
              });
      Raster picture = decoded.get(index);
      // Pictures are told apart by their number alone, so one too few would shift the others.
      if (picture == null || outcome.pictures() != shown.size() - skipped) {
        throw new UnreadableException(
            String.format(
                Locale.ROOT,
                "ffmpeg did not give one picture for each of the frames %,d to %,d. %s",
                keyframe,
                last,
                outcome.complaint()));
      }
      kept.putAll(decoded);
      return picture;
    } catch (IOException failure) {
      throw new UnreadableException("ffmpeg could not decode the video: " + failure.getMessage());
    }
  }

  /** Returns the frames whose pictures the stream holds, in the order in which they are shown. */
  private static List<Integer> write(
      Path stream, IntFunction<VideoPacket> packets, int keyframe, int index, int last)
      throws IOException {
    List<Picture> pictures = new ArrayList<>();
    try (OutputStream file = Files.newOutputStream(stream)) {
      int parameters = parametersFor(packets, keyframe, index);
      if (parameters < keyframe) {
        file.write(packets.apply(parameters).beforePicture().toArray(ValueLayout.JAVA_BYTE));
      }
      int keyframes = 0;
      for (int frame = keyframe; frame <= last; frame++) {
        VideoPacket packet = packets.apply(frame);
        Set<VideoPacket.Part> parts = packet.parts();
        keyframes += parts.contains(KEYFRAME) ? 1 : 0;
        if (keyframes > 1 || !parts.contains(LEADING_PICTURE)) {
          file.write(packet.data().toArray(ValueLayout.JAVA_BYTE));
          if (parts.contains(PICTURE)) {
            pictures.add(new Picture(frame, packet.shownAt()));
          }
        }
      }
    }
    return pictures.stream()
        .sorted(Comparator.comparingLong(Picture::shownAt))
        .map(Picture::frame)
        .toList();
  }

  /** Some cameras send the parameters in a message of their own, or only once. */
  private static int parametersFor(IntFunction<VideoPacket> packets, int keyframe, int index) {
    int frame = keyframe;
    while (frame > 0 && !packets.apply(frame).parts().contains(SEQUENCE_PARAMETERS)) {
      frame = frame > index - MAX_FRAMES_BACK ? frame - 1 : 0;
    }
    return frame;
  }
}
