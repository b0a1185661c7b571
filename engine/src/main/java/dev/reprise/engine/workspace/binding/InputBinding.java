package dev.reprise.engine.workspace.binding;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.MessageType;
import java.util.HashMap;
import java.util.Map;

/** Turns the frames that reach one input into values of the type that its node wants. */
public final class InputBinding {
  private final String nodeId;
  private final MessageType type;
  private final Map<Integer, Decoder> decodersByChannel = new HashMap<>();

  public InputBinding(String nodeId, MessageType type) {
    this.nodeId = nodeId;
    this.type = type;
  }

  public MessageType type() {
    return type;
  }

  /**
   * @throws RepriseException if the channel's frames could not fill the type
   */
  public void connect(Channel channel, Decoding decoding) {
    Decoder decoder = decoding.decoder();
    if (decoder == null) {
      throw unusable(channel, "its frames cannot be decoded: " + decoding.problem());
    }
    FieldBinding.mismatch(type, decoder.type(), "")
        .ifPresent(
            problem -> {
              throw unusable(channel, "that carries " + decoder.type().name() + ", and " + problem);
            });
    decodersByChannel.put(channel.index(), decoder);
  }

  /**
   * @throws RepriseException if the frame is invalid
   */
  public Object[] values(Frame frame, long position) {
    Decoder decoder = requireNonNull(decodersByChannel.get(frame.channel().index()));
    try {
      return FieldBinding.bind(type, decoder.decode(frame.data()).fields());
    } catch (DecodeException invalid) {
      throw unusable(
          frame.channel(), "its frame " + position + " is invalid: " + invalid.getMessage());
    }
  }

  private RepriseException unusable(Channel channel, String problem) {
    return RepriseException.refused(
        "node '%s' reads %s from %s, but %s"
            .formatted(nodeId, type.name(), channel.topic(), problem));
  }
}
