package dev.reprise.engine.live.foxglove;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.json.JsonDecoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one channel's frames go out.
 *
 * @param advertised its index means nothing
 * @param conversion throws for a frame that it cannot convert
 */
record ChannelConverter(Channel advertised, Function<MemorySegment, byte[]> conversion) {
  /**
   * @throws SchemaException with the reason, if no viewer could decode the channel
   */
  static ChannelConverter of(Channel recorded, Decoding decoding) {
    Channel channel = decoding.complete(recorded);
    Decoder decoder = decoding.decoder();
    Schema schema = channel.schema();
    if (channel.messageEncoding().equals(JsonDecoder.MESSAGE_ENCODING)) {
      return asStored(
          channel,
          schema != null && Protocol.viewersKnow(channel.messageEncoding(), schema.encoding())
              ? schema
              : null);
    }
    if (schema != null
        && Protocol.viewersKnow(channel.messageEncoding(), schema.encoding())
        && saysAll(channel, schema, decoder)) {
      return asStored(channel, schema);
    }
    if (decoder == null) {
      throw new SchemaException(decoding.problem());
    }
    MessageType type = decoder.type();
    Encoder encoder = new CdrEncoder(type);
    return new ChannelConverter(
        new Channel(0, channel.topic(), encoder.messageEncoding(), encoder.schema(), Map.of()),
        frame -> encoder.encode(FieldBinding.bind(type, decoder.decode(frame).fields()), 0, 0));
  }

  private static ChannelConverter asStored(Channel channel, @Nullable Schema schema) {
    return new ChannelConverter(
        new Channel(0, channel.topic(), channel.messageEncoding(), schema, Map.of()),
        frame -> frame.toArray(ValueLayout.JAVA_BYTE));
  }

  /**
   * Whether a viewer can use the stored schema as it is. It cannot if the type is derived from a
   * service or action, or has a wstring.
   */
  private static boolean saysAll(Channel channel, Schema schema, @Nullable Decoder decoder) {
    String text = new String(schema.data(), UTF_8);
    if (decoder == null) {
      // Viewers read some IDL and binary schemas that we do not, but no further .msg text.
      return !text.isBlank() && !schema.encoding().endsWith("msg");
    }
    if (!channel.messageEncoding().equals(CdrDecoder.MESSAGE_ENCODING)) {
      return true;
    }
    return !text.isBlank()
        && !MsgText.hasInterface(text)
        && NestedTypes.of(decoder.type()).stream()
            .flatMap(part -> part.fields().stream())
            .noneMatch(field -> isWide(field.type()));
  }

  private static boolean isWide(FieldType type) {
    return type instanceof FieldType.ArrayOf array
        ? isWide(array.element())
        : type instanceof FieldType.Text text && text.wide();
  }
}
