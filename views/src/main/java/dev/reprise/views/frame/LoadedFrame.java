package dev.reprise.views.frame;

import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's frame, on the heap.
 *
 * @param decoded null where it cannot be decoded
 * @param problem the reason for that, or empty
 */
public record LoadedFrame(
    Frame frame, Decoding decoding, @Nullable DecodedFrame decoded, String problem) {
  /** The field under which the encoding's own header is shown. */
  public static final String HEADER = "(frame header)";

  static LoadedFrame read(IndexedRecording run, long locator) {
    return of(run.recording().frameAt(locator), run.decoders());
  }

  static LoadedFrame of(Frame frame, Decoders decoders) {
    Decoding decoding = decoders.forChannel(frame.channel());
    try {
      return new LoadedFrame(frame, decoding, decoding.decode(frame.data()), "");
    } catch (DecodeException undecodable) {
      return new LoadedFrame(frame, decoding, null, String.valueOf(undecodable.getMessage()));
    }
  }

  public int sizeBytes() {
    return (int) frame.data().byteSize();
  }

  public byte byteAt(int frameOffset) {
    return frame.data().get(ValueLayout.JAVA_BYTE, frameOffset);
  }

  /** The message's fields and then the header, or null where there are only bytes. */
  public Value.@Nullable Struct root() {
    if (decoded == null) {
      return null;
    }
    List<String> names = new ArrayList<>(decoded.fields().names());
    List<Value> values = new ArrayList<>(decoded.fields().values());
    if (!decoded.header().names().isEmpty()) {
      names.add(HEADER);
      values.add(decoded.header());
    }
    return new Value.Struct(names, values, 0, sizeBytes());
  }

  /** Empty where no field holds the byte. */
  public String pathAt(int frameOffset) {
    Value.Struct root = root();
    Values.Located found = root == null ? null : Values.at(root, frameOffset);
    return found == null ? "" : found.path();
  }

  public @Nullable ByteRange rangeOf(String path) {
    Value.Struct root = root();
    Value found = root == null || path.isEmpty() ? null : Values.find(root, path);
    return found == null ? null : found.range();
  }
}
