package dev.reprise.mcap.encoding.flatbuffer;

import static dev.reprise.mcap.encoding.DecoderChecks.declared;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.bytes;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.counted;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.le;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.table;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.text;
import static dev.reprise.mcap.encoding.flatbuffer.Flat.vector;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.DecoderChecks;
import dev.reprise.mcap.encoding.flatbuffer.Flat.Part;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Function;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FlatBufferDecoderTest {
  private static final int TAG = 1;
  private static final int BYTE = 3;
  private static final int SHORT = 5;
  private static final int FLOAT = 11;
  private static final int STRING = 13;
  private static final int VECTOR = 14;
  private static final int OBJECT = 15;
  private static final int UNION = 16;
  private static final int ARRAY = 17;
  private static final byte[] YES = {1};

  private static final byte[] SCHEMA =
      bytes(
          table(
              vector(
                  table(
                      text("T"),
                      vector(
                          field("kids", 0, type(VECTOR, OBJECT, 0)),
                          table(
                              text("w"),
                              type(FLOAT, 0, -1),
                              le(2, 1),
                              null,
                              null,
                              le(8, Double.doubleToLongBits(1.5))),
                          table(
                              text("maybe"),
                              type(SHORT, 0, -1),
                              le(2, 2),
                              null,
                              null,
                              null,
                              null,
                              null,
                              null,
                              null,
                              null,
                              YES),
                          table(text("old"), type(SHORT, 0, -1), le(2, 3), null, null, null, YES),
                          field("u_type", 4, type(TAG, 0, 0)),
                          field("u", 5, type(UNION, 0, 0)),
                          field("us_type", 6, type(VECTOR, TAG, 0)),
                          field("us", 7, type(VECTOR, UNION, 0)),
                          field("structs", 8, type(VECTOR, OBJECT, 1)),
                          field("numbers", 9, type(VECTOR, SHORT, -1)))),
                  table(
                      text("S"),
                      vector(
                          field("b", 0, type(BYTE, 0, -1)),
                          table(
                              text("pair"),
                              table(le(1, ARRAY), le(1, SHORT), null, le(2, 2)),
                              le(2, 1),
                              le(2, 2))),
                      YES,
                      null,
                      le(4, 6))),
              vector(
                  table(
                      text("U"),
                      vector(
                          table(text("NONE")),
                          member("T", 1, type(OBJECT, 0, 0)),
                          member("S", 2, type(OBJECT, 0, 1)),
                          member("Name", 3, type(STRING, 0, -1))),
                      YES)),
              text("ABCD")));
  private static final Decoder DECODER = FlatBufferDecoder.of("T", SCHEMA);
  private static final byte[] STRUCT = {-1, 0, 2, 0, 3, 0};
  private static final Part LONE_STRUCT = out -> out.put(STRUCT).position() - STRUCT.length;
  private static final byte[] FULL =
      bytes(
          table(
              vector(table()),
              le(4, 0),
              le(2, 0),
              le(2, 4),
              le(1, 3),
              text("hi"),
              vector(le(1, 2), le(1, 0), le(1, 1)),
              vector(LONE_STRUCT, le(4, 0), table()),
              vector(STRUCT, STRUCT),
              vector(le(2, -5), le(2, 6))));

  private static Part type(int base, int element, int index) {
    return table(le(1, base), le(1, element), le(4, index));
  }

  private static Part field(String name, int id, Part type) {
    return table(text(name), type, le(2, id));
  }

  private static Part member(String name, int tag, Part type) {
    return table(text(name), le(8, tag), null, type);
  }

  private static Part only(int id, Object slot) {
    Object[] slots = new Object[id + 1];
    slots[id] = slot;
    return table(slots);
  }

  private static Value.Struct fields(Part root) {
    return DecoderChecks.fields(DECODER, bytes(root));
  }

  @Test
  void anEnumsNamesAreInItsType() {
    var tag = (FieldType.Scalar) DECODER.type().field("u_type").orElseThrow().type();
    assertThat(tag.enumerators()).containsEntry("NONE", 0L).containsEntry("Name", 3L);
  }

  @Test
  void aVectorTooLongToHoldIsDecodedOnDemand() {
    int count = 70_000;
    byte[] start = bytes(only(8, Flat.counted(count)));
    ByteBuffer frame = ByteBuffer.allocate(start.length + count * STRUCT.length).put(start);
    frame.put(frame.capacity() - STRUCT.length, STRUCT);
    var structs = (Value.Sequence) DecoderChecks.fields(DECODER, frame.array()).get("structs");
    assertThat(DecoderChecks.json(structs.elements().getLast()))
        .isEqualTo("{\"b\":-1,\"pair\":[2,3]}");
    assertThat(structs.range().end()).isEqualTo(frame.capacity());
  }

  @Test
  void absentNumbersHaveTheirDefaultUnlessOptionalOrDeprecated() {
    assertThat(DecoderChecks.shown(DECODER, bytes(table()))).isEqualTo("{w:1.5,u_type:NONE}");
    assertThat(fields(table()).values()).allMatch(value -> value.length() == 0);
  }

  @Test
  void readsEveryKindOfField() {
    assertThat(DecoderChecks.shown(DECODER, FULL))
        .isEqualTo(
            "{kids:[{w:1.5,u_type:NONE}],w:0.0,maybe:0,(deprecated"
                + " old):4,u_type:Name,u:hi,us_type:[S,NONE,T],us:[{b:-1,pair:[2,3]},null,{w:1.5,u_type:NONE}],structs:[{b:-1,pair:[2,3]},{b:-1,pair:[2,3]}],numbers:[-5,6]}");
    assertThat(Values.at(DecoderChecks.fields(DECODER, FULL), FULL.length - 1).path())
        .isEqualTo("numbers[1]");
    assertThat(declared(DECODER.type()))
        .containsExactly(
            "T[] kids",
            "float32 w",
            "int16 maybe",
            "uint8 u_type",
            "any u",
            "uint8[] us_type",
            "any[] us",
            "S[] structs",
            "int16[] numbers");
  }

  @Test
  void keepsUnknownSlotsAndWhatTheyPointAt() {
    Value.Struct fields = fields(only(10, text("a")));
    assertThat(DecoderChecks.json(fields.get("(slot 10)"))).isEqualTo("[4,0,0,0]");
    assertThat(DecoderChecks.json(fields.get(FlatBufferDecoder.UNREACHABLE_BYTES)))
        .isEqualTo("[[1,0,0,0,97,0]]");
    assertThat(fields(table(null, null, null, null, le(1, 9), text("a"))).names())
        .containsExactly(
            "w",
            "u_type",
            "(slot 5)",
            FlatBufferDecoder.UNREACHABLE_BYTES,
            FlatBufferDecoder.LAYOUT);
  }

  @Test
  void theIdentifierIsHeaderAndOnlyZerosArePadding() {
    Function<String, DecodedFrame> after =
        start ->
            DECODER.decode(
                MemorySegment.ofArray(bytes(out -> table().write(out.put(start.getBytes(UTF_8))))));
    assertThat(after.apply("ABCD\0\0").header().names()).containsExactly("file_identifier");
    assertThat(after.apply("ABCD\0\0").padding()).containsExactly(new ByteRange(8, 2));
    assertThat(after.apply("ABCD\0\0").fields().names()).containsExactly("w", "u_type");
    assertThat(after.apply("ABCE").fields().names()).contains(FlatBufferDecoder.UNREACHABLE_BYTES);
  }

  @Test
  void refusesHostileCountsDepthAndSharing() {
    assertThatThrownBy(() -> fields(only(0, counted(-1))))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining("field kids: needs 17179869180 bytes");
    Part chain = table();
    Part doubling = table();
    for (int level = 1; level < 64; level++) {
      chain = only(0, vector(chain));
      doubling = only(0, vector(doubling, doubling));
    }
    assertThat(fields(chain).names()).contains("kids");
    assertThatThrownBy(decoding(only(0, vector(chain)))::get).hasMessageContaining("64 levels");
    assertThatThrownBy(decoding(doubling)::get)
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining("justify");
  }

  private static Supplier<Value> decoding(Part root) {
    return () -> fields(root);
  }

  @Test
  void refusesASchemaWithoutTheTable() {
    assertThatThrownBy(() -> FlatBufferDecoder.of("Other", SCHEMA))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining("no table");
    assertThatThrownBy(() -> FlatBufferDecoder.of("T", new byte[0]))
        .isInstanceOf(SchemaException.class);
  }

  @Property(seed = "44", tries = 2000)
  void aMutatedFrameIsRefusedOrStaysInside(@ForAll long seed) {
    DecoderChecks.assertRefusedOrInside(DECODER, DecoderChecks.mutated(FULL, seed));
  }

  @Property(seed = "45", tries = 2000)
  void aMutatedSchemaIsRefusedOrDecodesSafely(@ForAll long seed) {
    Decoder decoder;
    try {
      decoder = FlatBufferDecoder.of("T", DecoderChecks.mutated(SCHEMA, seed));
    } catch (SchemaException e) {
      assertThat(e.getMessage()).startsWith("T: ");
      return;
    }
    DecoderChecks.assertRefusedOrInside(decoder, FULL);
  }
}
