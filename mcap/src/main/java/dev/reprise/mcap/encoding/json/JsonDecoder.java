package dev.reprise.mcap.encoding.json;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes UTF-8 JSON, with the NaN and Infinity that Python writes. The schema gives the type
 * alone: the data decides the fields.
 */
public final class JsonDecoder implements Decoder {
  public static final String MESSAGE_ENCODING = "json";
  public static final String SCHEMA_ENCODING = "jsonschema";

  /** The field that holds a message which is not an object. */
  public static final String VALUE = "(value)";

  private final MessageType type;

  private JsonDecoder(MessageType type) {
    this.type = type;
  }

  /** Without a usable JSON Schema, the type has no fields. */
  public static Decoder of(@Nullable Schema schema) {
    String name = schema == null || schema.name().isEmpty() ? MESSAGE_ENCODING : schema.name();
    return new JsonDecoder(
        schema != null && schema.encoding().equals(SCHEMA_ENCODING)
            ? JsonSchemaTypes.read(name, schema.data())
            : new MessageType(name, List.of(), List.of()));
  }

  @Override
  public MessageType type() {
    return type;
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    try {
      return JsonFrame.read(frame);
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type.name()));
    }
  }
}
