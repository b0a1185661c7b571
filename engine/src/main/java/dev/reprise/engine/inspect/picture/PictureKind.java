package dev.reprise.engine.inspect.picture;

import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import java.util.stream.Stream;

/**
 * What a type can be drawn as. It goes by field names, which covers ROS 1, ROS 2 and Foxglove
 * alike.
 */
public enum PictureKind {
  NONE,
  RAW_IMAGE,
  COMPRESSED_IMAGE,
  DETECTIONS,
  SCAN,
  CLOUD;

  public static PictureKind of(Decoding decoding) {
    Decoder decoder = decoding.decoder();
    if (decoder == null) {
      return NONE;
    }
    MessageType type = decoder.type();
    if (has(type, "width", "height", "encoding", "data")) {
      return RAW_IMAGE;
    }
    if (has(type, "format", "data") && type.name().endsWith("Image")) {
      return COMPRESSED_IMAGE;
    }
    if (has(type, "ranges", "angle_min") || has(type, "ranges", "start_angle")) {
      return SCAN;
    }
    if (has(type, "fields", "data", "point_step") || has(type, "fields", "data", "point_stride")) {
      return CLOUD;
    }
    boolean flatBoxes =
        type.field("boxes")
            .filter(field -> field.type().describe().startsWith("float"))
            .isPresent();
    return flatBoxes
            || type.name().endsWith("Detection2D")
            || type.name().endsWith("Detection2DArray")
        ? DETECTIONS
        : NONE;
  }

  public boolean isImage() {
    return this == RAW_IMAGE || this == COMPRESSED_IMAGE;
  }

  private static boolean has(MessageType type, String... names) {
    return Stream.of(names).allMatch(name -> type.field(name).isPresent());
  }
}
