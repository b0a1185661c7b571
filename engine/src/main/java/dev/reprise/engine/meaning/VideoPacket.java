package dev.reprise.engine.meaning;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One message of an H.264 or H.265 stream in the Annex B format: a foxglove.CompressedVideo, an
 * FFMPEGPacket, or a CompressedImage that names such a format.
 *
 * @param shownAt grows in the order in which the pictures are shown, which B-frames make differ
 *     from that of the messages
 */
public record VideoPacket(Codec codec, MemorySegment data, long shownAt) {
  public enum Codec {
    H264("H.264", "h\\.?264|x264|\\bavc"),
    H265("H.265", "h\\.?265|x265|hevc");

    private final String title;

    /** Publishers give the codec's name, or their encoder's, such as libx264 or hevc_nvenc. */
    private final Pattern names;

    Codec(String title, String names) {
      this.title = title;
      this.names = Pattern.compile(names, Pattern.CASE_INSENSITIVE);
    }

    public String title() {
      return title;
    }
  }

  /** What a packet can hold. */
  public enum Part {
    PICTURE,
    /** A picture that needs no earlier one. */
    KEYFRAME,
    /** A picture that follows a keyframe in the stream, but needs pictures from before it. */
    LEADING_PICTURE,
    SEQUENCE_PARAMETERS
  }

  /** Whether the message names a codec that {@link #read} knows. */
  public static boolean isOne(MessageFields message) {
    return codec(message).isPresent();
  }

  /**
   * @throws UnreadableException if it has another codec
   */
  public static VideoPacket read(MessageFields message) {
    return new VideoPacket(
        codec(message)
            .orElseThrow(
                () ->
                    new UnreadableException(
                        String.format(
                            Locale.ROOT,
                            "The video's format is \"%.40s\". Only H.264 and H.265 can be shown.",
                            format(message)))),
        message.bytes(Meaning.DATA),
        message.has("pts") ? message.whole("pts") : Times.stampNs(message.message()).orElse(0));
  }

  /** Empty where the data is not Annex B. */
  public Set<Part> parts() {
    Set<Part> parts = EnumSet.noneOf(Part.class);
    var _ = readToPicture(parts);
    return parts;
  }

  /** The data up to its picture, which has any parameter sets. */
  public MemorySegment beforePicture() {
    return data.asSlice(0, readToPicture(EnumSet.noneOf(Part.class)));
  }

  /** Notes what the units are, and returns where the picture starts, or else the data's size. */
  private long readToPicture(Set<Part> parts) {
    for (long at = 0; at + 4 < data.byteSize(); at++) {
      if (byteAt(at + 2) == 1 && byteAt(at + 1) == 0 && byteAt(at) == 0) {
        parts.addAll(
            codec == Codec.H264
                ? h264Unit(byteAt(at + 3) & 0x1f, byteAt(at + 4), parts)
                : h265Unit((byteAt(at + 3) >> 1) & 0x3f));
        if (parts.contains(Part.PICTURE)) {
          return at;
        }
      }
    }
    return data.byteSize();
  }

  /** By table 7-1 of H.264. */
  private static Set<Part> h264Unit(int type, int firstByte, Set<Part> before) {
    // The slice header starts with macroblock 0, and then slice type 2 or 7.
    boolean intra = (firstByte & 0xf0) == 0xb0 || firstByte == 0x88;
    if (type == 5 || (type == 1 && intra && before.contains(Part.SEQUENCE_PARAMETERS))) {
      return Set.of(Part.PICTURE, Part.KEYFRAME);
    }
    return type == 1
        ? Set.of(Part.PICTURE)
        : type == 7 ? Set.of(Part.SEQUENCE_PARAMETERS) : Set.of();
  }

  /** By table 7-1 of H.265. */
  private static Set<Part> h265Unit(int type) {
    return switch (type) {
      case 0, 1, 2, 3, 4, 5, 6, 7 -> Set.of(Part.PICTURE);
      case 8, 9 -> Set.of(Part.PICTURE, Part.LEADING_PICTURE);
      case 16, 17, 18, 19, 20, 21 -> Set.of(Part.PICTURE, Part.KEYFRAME);
      case 33 -> Set.of(Part.SEQUENCE_PARAMETERS);
      default -> Set.of();
    };
  }

  private int byteAt(long offset) {
    return data.get(ValueLayout.JAVA_BYTE, offset) & 0xff;
  }

  private static Optional<Codec> codec(MessageFields message) {
    String format = format(message);
    return EnumSet.allOf(Codec.class).stream()
        .filter(codec -> codec.names.matcher(format).find())
        .findFirst();
  }

  private static String format(MessageFields message) {
    return message.text(message.has("format") ? "format" : "encoding");
  }
}
