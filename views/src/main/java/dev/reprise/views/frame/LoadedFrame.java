package dev.reprise.views.frame;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.meaning.CloudPoints;
import dev.reprise.engine.meaning.Meaning;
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
 * @param keys the arrays whose elements are named by key in paths
 * @param decoded null where it cannot be decoded
 * @param problem the reason for that, or empty
 * @param baselineRoot for a candidate frame that has a partner, that one's message
 */
public record LoadedFrame(
    Frame frame,
    Decoding decoding,
    ArrayKeys keys,
    @Nullable DecodedFrame decoded,
    String problem,
    Value.@Nullable Struct baselineRoot) {
  /** The field under which the encoding's own header is shown. */
  public static final String HEADER = "(frame header)";

  static LoadedFrame read(IndexedRecording run, long locator, ArrayKeys keys) {
    return of(run.recording().frameAt(locator), run.decoders(), keys);
  }

  static LoadedFrame of(Frame frame, Decoders decoders, ArrayKeys keys) {
    Decoding decoding = decoders.forChannel(frame.channel());
    try {
      return new LoadedFrame(frame, decoding, keys, decoding.decode(frame.data()), "", null);
    } catch (DecodeException undecodable) {
      return new LoadedFrame(
          frame, decoding, keys, null, String.valueOf(undecodable.getMessage()), null);
    }
  }

  LoadedFrame withKeys(ArrayKeys others) {
    return new LoadedFrame(frame, decoding, others, decoded, problem, baselineRoot);
  }

  /** This candidate frame, with paths that name matched elements as the baseline's do. */
  LoadedFrame comparedWith(LoadedFrame baseline) {
    return new LoadedFrame(frame, decoding, keys, decoded, problem, baseline.root());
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
    return root == null || found == null ? "" : byKey(byPoint(root, found.path(), frameOffset));
  }

  /** A byte of a cloud's data, as the point and the field that hold it. */
  private static String byPoint(Value.Struct root, String path, int frameOffset) {
    int data = ("." + path).lastIndexOf("." + Meaning.DATA + "[");
    return data < 0
        ? path
        : CloudPoints.of(data == 0 ? root : Values.find(root, path.substring(0, data - 1)))
            .map(cloud -> path.substring(0, data) + Meaning.DATA + cloud.pathAt(frameOffset))
            .orElse(path);
  }

  /** A path with indexes, as the views spell it. */
  String byKey(String path) {
    Value.Struct root = root();
    if (root == null) {
      return path;
    }
    return baselineRoot == null
        ? keys.byKey(root, path)
        : keys.ofCandidate(baselineRoot, root, path);
  }

  public @Nullable ByteRange rangeOf(String path) {
    Value.Struct root = root();
    Value found =
        root == null || path.isEmpty()
            ? null
            : ArrayKeys.find(
                root, baselineRoot == null ? path : keys.inCandidate(baselineRoot, root, path));
    return found == null ? null : found.range();
  }
}
