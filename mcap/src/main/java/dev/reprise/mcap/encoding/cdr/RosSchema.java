package dev.reprise.mcap.encoding.cdr;

import static dev.reprise.mcap.schema.FieldType.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.Primitive;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes a type in the terms that ROS tools accept. */
public final class RosSchema {
  private static final String PACKAGE_OF_BARE_NAMES = "workspace";

  /** Quotes, escapes, {@code #} and {@code =} are read differently by different tools. */
  private static final Pattern PORTABLE_TEXT = Pattern.compile("[^\"'\\\\#=,\\[\\]\\p{Cntrl}]*+");

  private final IdentityHashMap<MessageType, MessageType> converted = new IdentityHashMap<>();

  private final boolean keepsWide;

  private RosSchema(boolean keepsWide) {
    this.keepsWide = keepsWide;
  }

  /** For frames that ROS 2 wrote. */
  public static Schema asRecorded(MessageType type) {
    return of(type, true);
  }

  /** For frames in which each wstring is written as a string. */
  static Schema of(MessageType type) {
    return of(type, false);
  }

  private static Schema of(MessageType type, boolean keepsWide) {
    MessageType ros = new RosSchema(keepsWide).convert(type);
    String name =
        ros.name().indexOf('/') == ros.name().lastIndexOf('/')
            ? ros.name().replace("/", "/msg/")
            : ros.name();
    return new Schema(name, CdrDecoder.MSG_SCHEMA_ENCODING, MsgText.of(ros).getBytes(UTF_8));
  }

  private MessageType convert(MessageType type) {
    MessageType ros = converted.get(type);
    if (ros == null) {
      ros =
          new MessageType(
              type.name().contains("/") ? type.name() : PACKAGE_OF_BARE_NAMES + "/" + type.name(),
              type.fields().stream()
                  .map(
                      field ->
                          new MessageType.Field(
                              field.name(),
                              convert(field.type()),
                              isPortable(field.defaultValue()) ? field.defaultValue() : null))
                  .toList(),
              type.constants().stream()
                  .filter(constant -> isPortable(constant.value()))
                  .map(
                      constant ->
                          new MessageType.Constant(
                              constant.name(), convert(constant.type()), constant.value()))
                  .toList());
      converted.put(type, ros);
    }
    return ros;
  }

  private FieldType convert(FieldType type) {
    return switch (type) {
      case FieldType.Text text when text.wide() && !keepsWide -> FieldType.Text.PLAIN;
      case FieldType.Text text when text.fixedBytes() != NONE ->
          new FieldType.Text(false, text.fixedBytes(), NONE);
      case FieldType.ArrayOf array when array.equals(FieldType.ArrayOf.BYTES) ->
          new FieldType.ArrayOf(new FieldType.Scalar(Primitive.UINT8));
      case FieldType.ArrayOf array ->
          new FieldType.ArrayOf(convert(array.element()), array.fixedLength(), array.bound());
      case FieldType.Nested nested -> FieldType.Nested.of(convert(nested.type()));
      default -> type;
    };
  }

  /** No frame depends on a default or constant, so one that could upset a reader is left out. */
  private static boolean isPortable(@Nullable Object literal) {
    return switch (literal) {
      case null -> false;
      case String text -> PORTABLE_TEXT.matcher(text).matches();
      case Double number -> Double.isFinite(number);
      case List<?> items -> !items.isEmpty() && items.stream().allMatch(RosSchema::isPortable);
      default -> true;
    };
  }
}
