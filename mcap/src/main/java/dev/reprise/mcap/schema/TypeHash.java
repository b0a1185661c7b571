package dev.reprise.mcap.schema;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * ROS 2's type hash, RIHS01: the SHA-256 of a JSON description of a type's fields. The numbers are
 * those of type_description_interfaces/FieldType.
 */
public final class TypeHash {
  public static final String PREFIX = "RIHS01_";

  /** What rosbag2 calls the hash in MCAP and in .db3 files. */
  private static final List<String> METADATA_KEYS =
      List.of("topic_type_hash", "type_description_hash");

  private static final int NESTED = 1;
  private static final int BYTE = 16;
  private static final int STRING = 17;
  private static final int BOUNDED_STRING = 21;
  private static final int IN_ARRAY = 48;
  private static final int IN_BOUNDED_SEQUENCE = 96;
  private static final int IN_SEQUENCE = 144;
  private static final MessageType.Field PLACEHOLDER =
      new MessageType.Field(
          "structure_needs_at_least_one_member", new FieldType.Scalar(Primitive.UINT8));

  private TypeHash() {}

  /** The hash of the writer's type, or null if a channel's metadata has none. */
  public static @Nullable String statedIn(Map<String, String> metadata) {
    return METADATA_KEYS.stream()
        .map(key -> metadata.getOrDefault(key, ""))
        .filter(text -> text.startsWith(PREFIX))
        .findFirst()
        .orElse(null);
  }

  /** For a type that CDR can hold. Constants and defaults are no part of the hash. */
  public static String of(MessageType type) {
    SortedMap<String, String> referenced = new TreeMap<>();
    String root = describe(type, referenced);
    String json =
        "{\"type_description\": %s, \"referenced_type_descriptions\": [%s]}"
            .formatted(root, String.join(", ", referenced.values()));
    return PREFIX + DigestUtils.sha256Hex(json);
  }

  private static String describe(MessageType type, Map<String, String> referenced) {
    List<MessageType.Field> fields = type.fields().isEmpty() ? List.of(PLACEHOLDER) : type.fields();
    return "{\"type_name\": \"%s\", \"fields\": [%s]}"
        .formatted(
            rosName(type),
            fields.stream().map(field -> describe(field, referenced)).collect(joining(", ")));
  }

  private static String describe(MessageType.Field field, Map<String, String> referenced) {
    FieldType element = field.type();
    int container = 0;
    int capacity = 0;
    if (element instanceof FieldType.ArrayOf array) {
      element = array.element();
      capacity = Math.max(0, Math.max(array.fixedLength(), array.bound()));
      container = array.bound() == FieldType.NONE ? IN_SEQUENCE : IN_BOUNDED_SEQUENCE;
      container = array.fixedLength() == FieldType.NONE ? container : IN_ARRAY;
    }
    String nestedName = "";
    if (element instanceof FieldType.Nested nested) {
      nestedName = rosName(nested.type());
      if (!referenced.containsKey(nestedName)) {
        referenced.put(nestedName, describe(nested.type(), referenced));
      }
    }
    return "{\"name\": \"%s\", \"type\": {\"type_id\": %s, \"capacity\": %s, \"string_capacity\": %s, \"nested_type_name\": \"%s\"}}"
        .formatted(
            field.name(),
            container + id(element),
            capacity,
            element instanceof FieldType.Text text ? Math.max(0, text.bound()) : 0,
            nestedName);
  }

  private static int id(FieldType element) {
    return switch (element) {
      case FieldType.Nested _ -> NESTED;
      case FieldType.Text text ->
          (text.bound() == FieldType.NONE ? STRING : BOUNDED_STRING) + (text.wide() ? 1 : 0);
      case FieldType.Scalar scalar ->
          switch (scalar.primitive()) {
            case INT8 -> 2;
            case UINT8 -> scalar.spelling().equals("byte") ? BYTE : 3;
            case INT16 -> 4;
            case UINT16 -> 5;
            case INT32 -> 6;
            case UINT32 -> 7;
            case INT64 -> 8;
            case UINT64 -> 9;
            case FLOAT32 -> 10;
            case FLOAT64 -> 11;
            case BOOL -> 15;
          };
      case FieldType.ArrayOf _, FieldType.Untyped _ -> 0;
    };
  }

  private static String rosName(MessageType type) {
    String name = type.name();
    return name.indexOf('/') == name.lastIndexOf('/') ? name.replace("/", "/msg/") : name;
  }
}
