package dev.reprise.engine.base.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JSON as attachments and reports spell it: snake_case keys, of which unknown ones are ignored. */
public final class Json {
  /** Loading a mapper takes a tenth of a short command, and many need none. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE =
        mapperBuilder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
  }

  private Json() {}

  /** For a mapper with this spelling and further rules of its own. */
  public static JsonMapper.Builder mapperBuilder() {
    return JsonMapper.builder(
            JsonFactory.builder()
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                .build())
        .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static <T> ArrayNode array(Collection<T> items, Function<T, ? extends JsonNode> toJson) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    items.forEach(item -> array.add(toJson.apply(item)));
    return array;
  }

  /** JSON has no NaN or infinity, so null stands for them. */
  public static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  public static BigInteger unsigned(long value) {
    return Bits.toInteger(Primitive.UINT64, value);
  }

  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A number or a text as it reads, and a list or an object as JSON. */
  public static String plain(JsonNode value) {
    return value.isValueNode() ? value.asText() : value.toString();
  }

  /** The texts of an array; none where it is absent. */
  public static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  public static JsonNode tree(Object value) {
    return Mapper.INSTANCE.valueToTree(value);
  }

  /** The object that the bytes hold, or nothing if they hold anything else. */
  public static Optional<ObjectNode> parseObject(byte[] json) {
    try {
      return Mapper.INSTANCE.readTree(json) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** Empty if the recording has no such attachment, or it is not a JSON object. */
  public static Optional<ObjectNode> attachment(Recording recording, String name) {
    return recording.attachment(name).flatMap(Json::parseObject);
  }

  public static <T> T bind(JsonNode tree, Class<T> type) throws IOException {
    return Mapper.INSTANCE.treeToValue(tree, type);
  }

  /** Indented by two spaces, with a final line end. */
  public static String pretty(JsonNode tree) {
    return new String(prettyBytes(tree), UTF_8);
  }

  /** As {@link #pretty}, in UTF-8. */
  public static byte[] prettyBytes(JsonNode tree) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator("")
                    .withObjectEmptySeparator(""))
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Mapper.INSTANCE.writer(printer).writeValue(bytes, tree);
      bytes.write('\n');
      return bytes.toByteArray();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
