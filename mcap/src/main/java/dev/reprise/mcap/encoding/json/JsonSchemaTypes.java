package dev.reprise.mcap.encoding.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a message type from a JSON Schema. Objects are read when first asked for, since they may
 * contain themselves. Each is named after its property, so that moving one behind a {@code $ref} or
 * changing its title does not retype it.
 */
final class JsonSchemaTypes {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final FieldType ANY = new FieldType.Untyped();

  private final JsonNode document;
  private final IdentityHashMap<JsonNode, Map<String, MessageType>> known = new IdentityHashMap<>();

  private JsonSchemaTypes(JsonNode document) {
    this.document = document;
  }

  static MessageType read(String name, byte[] schema) {
    try {
      var types = new JsonSchemaTypes(JSON.readTree(schema));
      return types.message(name, types.resolve(types.document));
    } catch (IOException e) {
      // A broken schema is no error, since the frames decode without it.
      return new MessageType(name, List.of(), List.of());
    }
  }

  private synchronized MessageType message(String name, JsonNode schema) {
    return known
        .computeIfAbsent(schema, _ -> new HashMap<>())
        .computeIfAbsent(name, _ -> new MessageType(name, fields(schema), List.of()));
  }

  private List<MessageType.Field> fields(JsonNode schema) {
    return schema.path("properties").properties().stream()
        .map(
            property ->
                new MessageType.Field(
                    property.getKey(), type(property.getKey(), property.getValue(), 1)))
        .toList();
  }

  private FieldType type(String name, JsonNode written, int arrayDepth) {
    JsonNode schema = resolve(written);
    Map<String, Long> enumerators = enumerators(schema);
    if (!enumerators.isEmpty()) {
      return new FieldType.Scalar(Primitive.INT64, enumerators);
    }
    return switch (kind(schema)) {
      case "boolean" -> new FieldType.Scalar(Primitive.BOOL);
      case "integer" -> new FieldType.Scalar(Primitive.INT64);
      case "number" -> new FieldType.Scalar(Primitive.FLOAT64);
      case "string" -> FieldType.Text.PLAIN;
      case "array" ->
          new FieldType.ArrayOf(
              arrayDepth >= NestedTypes.MAX_DEPTH || schema.has("prefixItems")
                  ? ANY
                  : type(name, schema.path("items"), arrayDepth + 1));
      case "object" ->
          schema.has("properties") ? new FieldType.Nested(name, () -> message(name, schema)) : ANY;
      default -> ANY;
    };
  }

  /** Whole numbers listed under {@code enum}, or as titled constants under {@code oneOf}. */
  private static Map<String, Long> enumerators(JsonNode schema) {
    Map<String, Long> numbers = new HashMap<>();
    for (JsonNode choice : schema.path(schema.has("enum") ? "enum" : "oneOf")) {
      JsonNode number = schema.has("enum") ? choice : choice.path("const");
      if (!number.isIntegralNumber()) {
        return Map.of();
      }
      numbers.put(choice.path("title").asText(number.asText()), number.asLong());
    }
    return numbers;
  }

  /** The one JSON type, null aside, that the schema allows; empty if there are more. */
  private static String kind(JsonNode schema) {
    JsonNode type = schema.path("type");
    if (type.isArray()) {
      List<String> kinds =
          type.valueStream().map(JsonNode::asText).filter(kind -> !kind.equals("null")).toList();
      return kinds.size() == 1 ? kinds.getFirst() : "";
    }
    return type.asText(schema.has("properties") ? "object" : schema.has("items") ? "array" : "");
  }

  /** Follows local references. Any other, or a cycle of them, leaves the type open. */
  private JsonNode resolve(JsonNode written) {
    JsonNode schema = written;
    for (int hops = 0;
        hops < NestedTypes.MAX_DEPTH && schema.path("$ref").asText().startsWith("#");
        hops++) {
      try {
        schema = document.at(URI.create(schema.path("$ref").asText()).getFragment());
      } catch (IllegalArgumentException e) {
        return JSON.missingNode();
      }
    }
    return schema;
  }
}
