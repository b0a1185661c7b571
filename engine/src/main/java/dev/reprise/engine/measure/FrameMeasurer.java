package dev.reprise.engine.measure;

import dev.reprise.mcap.codec.Decoding;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Frame;
import dev.reprise.mcap.value.DecodeException;
import dev.reprise.mcap.value.DecodedFrame;
import java.util.List;
import java.util.function.Function;

/** Measures the pairs of one topic. Equal bytes are not decoded. */
public final class FrameMeasurer {
  /** The parts of a frame header that are content. The rest only describe the payload. */
  private static final List<String> HEADER_FIELDS = List.of("sequence", "timestamp_ns");

  private final Function<Channel, Decoding> baselineDecodings;
  private final Function<Channel, Decoding> candidateDecodings;
  private final FieldPaths fields = new FieldPaths("");

  public FrameMeasurer(
      Function<Channel, Decoding> baselineDecodings,
      Function<Channel, Decoding> candidateDecodings) {
    this.baselineDecodings = baselineDecodings;
    this.candidateDecodings = candidateDecodings;
  }

  public FrameDifference measure(Frame baseline, Frame candidate) {
    int firstByte = (int) baseline.data().mismatch(candidate.data());
    if (firstByte < 0) {
      return FrameDifference.NONE;
    }
    try {
      DecodedFrame recorded = baselineDecodings.apply(baseline.channel()).decode(baseline.data());
      DecodedFrame replayed =
          candidateDecodings.apply(candidate.channel()).decode(candidate.data());
      ValueDiff diff = new ValueDiff();
      diff.structs(fields, recorded.fields(), replayed.fields());
      for (String name : HEADER_FIELDS) {
        diff.member(
            fields,
            "(frame " + name + ")",
            recorded.header().get(name),
            replayed.header().get(name));
      }
      return new FrameDifference(firstByte, diff.differences(), "");
    } catch (DecodeException undecodable) {
      return new FrameDifference(
          firstByte, List.of(), "cannot be decoded: " + undecodable.getMessage());
    }
  }
}
