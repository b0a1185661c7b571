package dev.reprise.mcap.encoding.cerulion;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The attachment that holds the definitions behind a recording's schema hashes. */
public final class SchemasAttachment {
  public static final String NAME = "__cerulion/schemas.json";

  private static final int VERSION = 1;
  private static final JsonFactory JSON = new JsonFactory();

  private SchemasAttachment() {}

  /**
   * Embeds the types and everything in them, built in or not.
   *
   * @throws SchemaException if two types of one name have different fields
   */
  public static byte[] write(Collection<MessageType> types) {
    SortedMap<String, MessageType> byName = new TreeMap<>();
    for (MessageType root : types) {
      for (MessageType type : NestedTypes.of(root)) {
        MessageType earlier = byName.putIfAbsent(type.name(), type);
        if (earlier != null && SchemaHash.of(earlier) != SchemaHash.of(type)) {
          throw new SchemaException(
              "one recording cannot hold two different definitions of " + type.name());
        }
      }
    }
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      writeDocs(json, byName.values());
      writeHashes(json, byName.values());
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * The definitions, unparsed. The stored hashes are not read: only a recomputed one is trusted.
   *
   * @throws SchemaException if the content is not such an attachment
   */
  public static List<TypeCatalog.Embedded> read(byte[] content) {
    List<TypeCatalog.Embedded> documents = new ArrayList<>();
    try (JsonParser json = JSON.createParser(content)) {
      expect(json.nextToken(), JsonToken.START_OBJECT);
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        JsonToken value = json.nextToken();
        if (key.equals("docs")) {
          expect(value, JsonToken.START_ARRAY);
          while (json.nextToken() != JsonToken.END_ARRAY) {
            documents.add(readDoc(json));
          }
        } else {
          json.skipChildren();
        }
      }
    } catch (IOException e) {
      String reason =
          e instanceof JsonProcessingException invalid
              ? invalid.getOriginalMessage()
              : e.getMessage();
      throw new SchemaException(NAME + " is not valid JSON: " + reason);
    }
    return documents;
  }

  private static TypeCatalog.Embedded readDoc(JsonParser json) throws IOException {
    expect(json.currentToken(), JsonToken.START_OBJECT);
    Map<String, String> texts = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.VALUE_STRING) {
        texts.put(key, json.getText());
      }
      json.skipChildren();
    }
    return new TypeCatalog.Embedded(
        texts.getOrDefault("qualified", ""),
        texts.getOrDefault("encoding", ""),
        texts.getOrDefault("text", ""));
  }

  private static void expect(@Nullable JsonToken found, JsonToken wanted) {
    if (found != wanted) {
      throw new SchemaException(NAME + " is not an object whose `docs` lists definitions");
    }
  }

  private static void writeDocs(JsonGenerator json, Collection<MessageType> types)
      throws IOException {
    json.writeArrayFieldStart("docs");
    for (MessageType type : types) {
      json.writeStartObject();
      json.writeStringField("qualified", type.name());
      json.writeStringField("encoding", "msg");
      json.writeStringField("text", MsgText.ownLines(type));
      json.writeArrayFieldStart("deps");
      for (String name :
          NestedTypes.of(type).stream()
              .skip(1)
              .map(MessageType::name)
              .distinct()
              .sorted()
              .toList()) {
        json.writeString(name);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeHashes(JsonGenerator json, Collection<MessageType> types)
      throws IOException {
    SortedMap<BigInteger, String> names = new TreeMap<>();
    types.forEach(
        type -> names.put(Bits.toInteger(Primitive.UINT64, SchemaHash.of(type)), type.name()));
    json.writeArrayFieldStart("hashes");
    for (Map.Entry<BigInteger, String> entry : names.entrySet()) {
      json.writeStartObject();
      json.writeNumberField("schema_hash", entry.getKey());
      json.writeStringField("qualified", entry.getValue());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
