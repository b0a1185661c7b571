package dev.reprise.engine.runtime.link;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one sealed family of messages for another process of the same build, as a header and a
 * body. The body is the message in Java serialization, except for the two kinds that are too
 * frequent for it.
 *
 * @param ofFrame makes the {@link FrameMessage}, whose body is the frame's own bytes
 * @param endOfStep the message that is sent after each step, with no body
 */
public record MessageCodec<M extends Serializable>(
    Class<M> type, @Nullable Function<Frame, M> ofFrame, @Nullable M endOfStep) {
  static final int HEADER_BYTES = 32;

  // In place of a channel's index.
  private static final int SERIALIZED = -1;
  private static final int END_OF_STEP = -2;

  private static final ObjectInputFilter OURS_ONLY =
      ObjectInputFilter.Config.createFilter("dev.reprise.engine.**;java.lang.*;java.util.*;!*");

  /** A message that is one frame. */
  public interface FrameMessage {
    Frame frame();
  }

  /** Puts the header into the buffer's first bytes, and returns the body. */
  MemorySegment encode(M message, ByteBuffer header) {
    header.clear();
    if (message instanceof FrameMessage carrier) {
      Frame frame = carrier.frame();
      header
          .putInt(frame.channel().index())
          .putInt((int) frame.data().byteSize())
          .putLong(frame.sequence())
          .putLong(frame.logTimeNs())
          .putLong(frame.publishTimeNs());
      return frame.data();
    }
    boolean isEndOfStep = message.equals(endOfStep);
    byte[] body = isEndOfStep ? new byte[0] : serialize(message);
    header.putInt(isEndOfStep ? END_OF_STEP : SERIALIZED).putInt(body.length);
    return MemorySegment.ofArray(body);
  }

  private static byte[] serialize(Serializable message) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) throws IOException {
            return object instanceof Record record ? new RecordImage(record) : object;
          }
        }) {
      objects.writeObject(message);
    } catch (IOException notSerializable) {
      throw new UncheckedIOException(notSerializable);
    }
    return bytes.toByteArray();
  }

  static int bodyBytes(ByteBuffer header) {
    return header.getInt(Integer.BYTES);
  }

  /** A frame refers to the body, and does not copy it. */
  M decode(ByteBuffer header, MemorySegment body, List<Channel> channels) throws IOException {
    int channel = header.getInt(0);
    if (channel >= 0 && ofFrame != null) {
      return ofFrame.apply(
          new Frame(
              channels.get(channel),
              header.getLong(8),
              header.getLong(16),
              header.getLong(24),
              body));
    }
    if (channel == END_OF_STEP && endOfStep != null) {
      return endOfStep;
    }
    try (ObjectInputStream objects =
        new ObjectInputStream(new ByteArrayInputStream(body.toArray(ValueLayout.JAVA_BYTE)))) {
      objects.setObjectInputFilter(OURS_ONLY);
      return type.cast(objects.readObject());
    } catch (ClassNotFoundException | ClassCastException otherBuild) {
      throw new InvalidObjectException("not a " + type.getSimpleName(), otherBuild);
    }
  }
}
