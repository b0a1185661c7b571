package dev.reprise.engine.runtime.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cerulion.CerulionDecoder;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A channel of a run, in a form that can be sent.
 *
 * @param schemaName null where the channel has no schema
 * @param definition the frames' type as self-contained .msg text, for outputs and for Cerulion
 *     frames
 */
public record ChannelSpec(
    String topic,
    String messageEncoding,
    @Nullable String schemaName,
    String schemaEncoding,
    byte[] schemaData,
    Map<String, String> metadata,
    @Nullable Definition definition)
    implements Serializable {

  public record Definition(String name, String text) implements Serializable {
    public MessageType parse() {
      return MsgText.parse(name, text);
    }
  }

  public static ChannelSpec of(Channel channel, @Nullable MessageType type) {
    Schema schema = channel.schema();
    return new ChannelSpec(
        channel.topic(),
        channel.messageEncoding(),
        schema == null ? null : schema.name(),
        schema == null ? "" : schema.encoding(),
        schema == null ? new byte[0] : schema.data(),
        new LinkedHashMap<>(channel.metadata()),
        type == null ? null : new Definition(type.name(), MsgText.of(type)));
  }

  /** For a channel that a node writes. */
  public Decoding decoding() {
    if (definition == null) {
      return Decoding.NO_SCHEMA;
    }
    return Decoding.by(
        messageEncoding.equals(Graph.CERULION)
            ? new CerulionDecoder(definition.parse(), Descriptor.parse(schemaData))
            : new CdrDecoder(
                MsgText.parse(requireNonNull(schemaName), new String(schemaData, UTF_8))));
  }

  public Channel channel(int index) {
    Schema schema = schemaName == null ? null : new Schema(schemaName, schemaEncoding, schemaData);
    return new Channel(index, topic, messageEncoding, schema, metadata);
  }

  /** Each numbered by its place in the list. */
  static List<Channel> channels(List<ChannelSpec> specs) {
    return IntStream.range(0, specs.size()).mapToObj(i -> specs.get(i).channel(i)).toList();
  }
}
