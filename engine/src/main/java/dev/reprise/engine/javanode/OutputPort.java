package dev.reprise.engine.javanode;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.graph.Declaration;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.types.MsgText;
import dev.reprise.mcap.value.Encoder;
import dev.reprise.node.Message;
import dev.reprise.node.Output;
import dev.reprise.node.internal.Fields;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An output as its node sees it. It encodes at once, so that a bad value fails on the node's line.
 */
final class OutputPort<M extends Message> implements Output<M> {
  private final String name;
  private final Class<M> messageClass;
  private final MessageType type;
  private final JavaNode owner;
  private @Nullable Channel channel;
  private @Nullable Encoder encoder;
  private int sequence;

  OutputPort(String name, Class<M> messageClass, JavaNode owner) {
    this.name = name;
    this.messageClass = messageClass;
    this.owner = owner;
    type = NodeSetup.typeOf(messageClass);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public void publish(M message) {
    long clockNs = owner.timeNs();
    long unsignedSequence = Integer.toUnsignedLong(sequence);
    byte[] data =
        requireNonNull(encoder)
            .encode(Fields.valuesOf(messageClass.cast(message)), unsignedSequence, clockNs);
    sequence++;
    owner.publish(
        new Frame(
            requireNonNull(channel),
            unsignedSequence,
            clockNs,
            clockNs,
            MemorySegment.ofArray(data),
            Frame.NOT_STORED));
  }

  long nextSequence() {
    return Integer.toUnsignedLong(sequence);
  }

  void resumeAt(long nextSequence) {
    sequence = (int) nextSequence;
  }

  Declaration.Output declaration() {
    return new Declaration.Output(name, type.name(), MsgText.of(type));
  }

  void connect(Channel toChannel, Encoder withEncoder) {
    channel = toChannel;
    encoder = withEncoder;
  }
}
