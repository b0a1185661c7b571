package dev.reprise.engine.workspace.binding;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Turns the values that a node publishes on one output into numbered frames. */
public final class OutputBinding {
  private final MessageType type;
  private @Nullable Channel channel;
  private @Nullable Encoder encoder;
  private int sequence;

  public OutputBinding(MessageType type) {
    this.type = type;
  }

  public MessageType type() {
    return type;
  }

  public void connect(Channel toChannel, Encoder withEncoder) {
    channel = toChannel;
    encoder = withEncoder;
  }

  /**
   * @throws IllegalArgumentException naming the field, if it cannot hold its value
   */
  public Frame frame(Object[] values, long clockNs) {
    long number = nextSequence();
    byte[] data = requireNonNull(encoder).encode(values, number, clockNs);
    sequence++;
    return new Frame(
        requireNonNull(channel), number, clockNs, clockNs, MemorySegment.ofArray(data));
  }

  public long nextSequence() {
    return Integer.toUnsignedLong(sequence);
  }

  public void resumeAt(long nextSequence) {
    sequence = (int) nextSequence;
  }
}
