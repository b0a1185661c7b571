package dev.reprise.engine.meaning;

import static dev.reprise.engine.meaning.Shape.Kind.BYTES;
import static dev.reprise.engine.meaning.Shape.Kind.FLOATS;
import static dev.reprise.engine.meaning.Shape.Kind.MESSAGE;
import static dev.reprise.engine.meaning.Shape.Kind.MESSAGES;
import static dev.reprise.engine.meaning.Shape.Kind.NUMBER;
import static dev.reprise.engine.meaning.Shape.Kind.TEXT;

import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a message stands for, told by its fields. The first constant that fits is its meaning. */
public enum Meaning {
  /** A stamp or a duration, in whole seconds and a fraction. {@link Times} reads it. */
  TIME("a stamp or duration"),
  /** {@link Quaternion} reads it. */
  QUATERNION("a quaternion"),
  /** {@code x}, {@code y} and {@code theta}. {@link Pose} reads it. */
  POSE_2D("a pose in the plane"),
  /** A point or a vector: {@code x}, {@code y} and perhaps {@code z}. {@link Vector} reads it. */
  POINT("a point or vector"),
  /** {@code position} and {@code orientation}. {@link Pose} reads it. */
  POSE("a pose"),
  /** {@code translation} and {@code rotation}. {@link Pose} reads it. */
  TRANSFORM("a transform"),
  /** An array {@code transforms}, as on /tf. */
  TRANSFORMS("a list of transforms"),
  /** An array {@code poses}, each perhaps with a header. */
  PATH("a path"),
  /** An array {@code name}, with parallel arrays such as {@code position}. */
  JOINT_STATE("the state of joints"),
  /** {@link Raster} reads it. */
  RAW_IMAGE("an image"),
  /** {@link Raster} reads it. */
  COMPRESSED_IMAGE("a compressed image"),
  /** {@link VideoPacket} reads it. So it does an image whose format or encoding is a codec. */
  VIDEO("a frame of video"),
  SCAN("a laser scan"),
  /** {@link PointCloud} reads it. */
  CLOUD("a point cloud"),
  /** {@link OccupancyGrid} reads it. */
  GRID("an occupancy grid"),
  /** Boxes in an image. */
  DETECTIONS("detections"),
  /** Logged lines or diagnostics. {@link LogEntry} reads them. */
  LOG("a log"),
  NONE("a message");

  /** The field in which an image, a cloud or a grid packs its content. */
  public static final String DATA = "data";

  private static final List<Meaning> ALL = List.of(values());
  private static final Pattern STREAM_TYPE = Pattern.compile("Video|Audio");
  private static final Pattern ANGLE_NAME =
      Pattern.compile("(.*_)?(theta|yaw|pitch|roll|heading|bearing|azimuth|angle)(_rad(ians)?)?");
  private static final Pattern IDENTIFIER_NAME =
      Pattern.compile(
          "(.*_)?((uu)?ids?|seq|sequence|index|indices|count|size|length|state|status|mode|type|code|flags?|class(es)?|labels?)|num_.*");
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[-. ]");

  private final String noun;

  Meaning(String noun) {
    this.noun = noun;
  }

  /** {@link #NONE} for a channel that has no fields. */
  public static Meaning of(Decoding decoding) {
    Decoder decoder = decoding.decoder();
    return decoder == null ? NONE : of(decoder.type());
  }

  public static Meaning of(MessageType type) {
    return of(Shape.of(type));
  }

  /** The meaning of a message, or of an array's elements. */
  public static Meaning of(FieldType type) {
    return of(Shape.of(type));
  }

  /** Where the type is at hand, ask with that: a protobuf frame leaves out what is empty. */
  public static Meaning of(Value.Struct message) {
    return of(Shape.of(message));
  }

  /** Whether a number of this name is an angle, such as {@code theta} or {@code yaw_rad}. */
  public static boolean isAngleName(String name) {
    return ANGLE_NAME.matcher(words(name)).matches();
  }

  /** Whether an integer of this name names or counts something, and so measures nothing. */
  public static boolean isIdentifierName(String name) {
    return IDENTIFIER_NAME.matcher(words(name)).matches();
  }

  /** With its article, such as "a point cloud". */
  public String noun() {
    return noun;
  }

  public boolean isImage() {
    return this == RAW_IMAGE || this == COMPRESSED_IMAGE;
  }

  /** Whether {@link Pose} reads it. */
  public boolean isPose() {
    return this == POSE || this == TRANSFORM || this == POSE_2D;
  }

  /** Whether its content is in {@link #DATA}. */
  public boolean isPacked() {
    return isImage() || this == CLOUD || this == GRID;
  }

  /** Whether it is shown as an image, or over one. */
  public boolean isDrawable() {
    return isImage() || this == VIDEO || this == DETECTIONS;
  }

  /** The name in lower case, with an underscore between words. */
  static String words(String name) {
    return WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  private static Meaning of(Shape shape) {
    return ALL.stream().filter(meaning -> meaning.fits(shape)).findFirst().orElseThrow();
  }

  private boolean fits(Shape shape) {
    return switch (this) {
      case TIME ->
          shape.names().size() == 2
              && Times.areParts(shape.names())
              && shape.has(NUMBER, shape.names().toArray(String[]::new));
      case QUATERNION -> shape.has(NUMBER, "x", "y", "z", "w");
      case POSE_2D -> shape.has(NUMBER, "x", "y", "theta") && !shape.has("z");
      case POINT -> shape.has(NUMBER, "x", "y") && (!shape.has("z") || shape.has(NUMBER, "z"));
      case POSE -> placed(shape, "position", "orientation");
      case TRANSFORM -> placed(shape, "translation", "rotation");
      case TRANSFORMS -> lists(shape, "transforms", TRANSFORM, "transform");
      case PATH -> lists(shape, "poses", POSE, "pose");
      case JOINT_STATE ->
          shape.has("name") && !shape.has(TEXT, "name") && shape.has(FLOATS, "position");
      case RAW_IMAGE -> shape.has("width", "height", "encoding") && hasBytes(shape);
      case COMPRESSED_IMAGE ->
          shape.has(TEXT, "format")
              && (shape.has(BYTES, DATA)
                  || (hasBytes(shape) && shape.has("frame_id"))
                  || (hasBytes(shape) && shape.typeName().endsWith("Image")))
              && !STREAM_TYPE.matcher(shape.typeName()).find();
      case VIDEO ->
          shape.has(TEXT, "format") && hasBytes(shape) && shape.typeName().contains("Video");
      case SCAN -> shape.has("ranges", "angle_min") || shape.has("ranges", "start_angle");
      case CLOUD ->
          (shape.has("fields", "point_step") || shape.has("fields", "point_stride"))
              && hasBytes(shape);
      case GRID ->
          shape.has(DATA)
              && (shape.member("info").has("resolution", "width", "height")
                  || shape.has("column_count", "cell_size", "cell_stride", "fields"));
      case DETECTIONS ->
          shape.has(FLOATS, "boxes")
              || shape.typeName().endsWith("Detection2D")
              || shape.typeName().endsWith("Detection2DArray")
              || isDetection(shape)
              || isDetection(shape.member("detections"));
      case LOG ->
          shape.has("level", "name", "msg")
              || shape.has("level", "name", "message")
              || shape.member("status").has("level", "name", "message")
              || shape.typeName().equals("foxglove.Log");
      case NONE -> true;
    };
  }

  private static boolean placed(Shape shape, String position, String rotation) {
    return shape.has(MESSAGE, position, rotation)
        && POINT.fits(shape.member(position))
        && QUATERNION.fits(shape.member(rotation));
  }

  /** Whether the array's elements have the meaning, or hold it under this name. */
  private static boolean lists(Shape shape, String array, Meaning element, String inner) {
    return shape.has(MESSAGES, array)
        && (element.fits(shape.member(array)) || element.fits(shape.member(array).member(inner)));
  }

  /** JSON holds bytes as Base64 text. */
  private static boolean hasBytes(Shape shape) {
    return shape.has(BYTES, DATA) || shape.has(TEXT, DATA);
  }

  private static boolean isDetection(Shape shape) {
    return shape.member("bbox").has("center", "size_x", "size_y");
  }
}
