package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.SchemaException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MutatedInputTest {
  private static final String SPLICED = "{}<>[]();:,@#=\"'\\/*-_ \n019aT";

  @Property(seed = "11", tries = 3000)
  void idlAndXcdrDecodeWithinTheFrameOrAreRefused(@ForAll long seed) {
    var random = new Random(seed);
    List<XcdrFramesTest.Sample> samples = XcdrFramesTest.samples();
    XcdrFramesTest.Sample sample = samples.get(random.nextInt(samples.size()));
    check(
        random,
        text -> CdrDecoder.ofIdl("T", text),
        random.nextInt(4) == 0 ? IdlSchemasTest.RICH : sample.idl(),
        sample.frame());
  }

  @Property(seed = "12", tries = 1000)
  void ros1DecodesWithinTheFrameOrIsRefused(@ForAll long seed) {
    check(
        new Random(seed),
        text -> new Ros1Decoder("p/T", text),
        Ros1FramesTest.STAMPED,
        Ros1FramesTest.STAMPED_FRAME);
  }

  private static void check(
      Random random, Function<String, Decoder> parser, String schema, String frameHex) {
    var text = new StringBuilder(schema);
    byte[] frame = hex(frameHex);
    if (random.nextBoolean()) {
      int start = random.nextInt(text.length());
      text.replace(
          start,
          start + random.nextInt(6),
          String.valueOf(SPLICED.charAt(random.nextInt(SPLICED.length()))));
    } else {
      frame[random.nextInt(frame.length)] = (byte) random.nextInt(random.nextBoolean() ? 12 : 256);
      frame =
          Arrays.copyOf(frame, frame.length + (random.nextBoolean() ? 0 : random.nextInt(-4, 5)));
    }
    DecodedFrame decoded;
    try {
      decoded = Frames.decode(parser.apply(text.toString()), frame);
    } catch (SchemaException | DecodeException refused) {
      assertThat(refused.getMessage()).isNotBlank();
      return;
    }
    var whole = new ByteRange(0, frame.length);
    assertInside(decoded.fields(), whole);
    decoded.padding().forEach(gap -> assertInside(gap, whole));
  }

  private static void assertInside(Value value, ByteRange outer) {
    assertInside(value.range(), outer);
    List<Value> parts =
        switch (value) {
          case Value.Struct struct -> struct.values();
          case Value.Sequence sequence -> sequence.elements();
          default -> List.of();
        };
    parts.forEach(part -> assertInside(part, value.range()));
  }

  private static void assertInside(ByteRange inner, ByteRange outer) {
    assertThat(List.of(outer.offset(), inner.offset(), inner.end(), outer.end())).isSorted();
  }
}
