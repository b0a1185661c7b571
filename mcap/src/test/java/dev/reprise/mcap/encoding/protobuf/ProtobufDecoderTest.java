package dev.reprise.mcap.encoding.protobuf;

import static dev.reprise.mcap.encoding.DecoderChecks.declared;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import dev.reprise.mcap.encoding.DecoderChecks;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufDecoderTest {
  private static final String PROTO3 =
      """
      file { name: 'm' syntax: 'proto3' message_type { name: 'M' oneof_decl { name: 'o' }
        field { name: 'z' number: 2 type: TYPE_SINT32 }
        field { name: 'i' number: 1 type: TYPE_INT32 }
        field { name: 'f' number: 3 type: TYPE_FLOAT label: LABEL_REPEATED }
        field { name: 'm' number: 4 type_name: 'M' }
        field { name: 'a' number: 5 type: TYPE_BOOL oneof_index: 0 }
        field { name: 'b' number: 6 type_name: 'M' oneof_index: 0 }
        field { name: 'map' number: 8 type_name: 'MapEntry' label: LABEL_REPEATED }
        field { name: 'raw' number: 9 type: TYPE_BYTES }
        nested_type { name: 'MapEntry' options { map_entry: true }
          field { name: 'key' number: 1 type: TYPE_STRING }
          field { name: 'value' number: 2 type: TYPE_INT32 } } } }
      """;
  private static final String PROTO2 =
      """
      file { name: 'x' package: 'p' dependency: 'm' extension { name: 'x' number: 9 type: TYPE_INT32 extendee: '.M' } }
      file { name: 'm' dependency: 'google/protobuf/timestamp.proto'
        enum_type { name: 'E' value { name: 'ONE' number: 1 } }
        message_type { name: 'M' extension_range { start: 9 end: 10 } nested_type { name: 'G' field { name: 'i' number: 1 type: TYPE_INT32 } }
          field { name: 'e' number: 1 type_name: 'E' }
          field { name: 'g' number: 2 type: TYPE_GROUP type_name: 'G' }
          field { name: 't' number: 3 type_name: '.google.protobuf.Timestamp' } } }
      """;
  private static final String EDITION =
      """
      file { name: 'm' syntax: 'editions' edition: EDITION_2023 message_type { name: 'M'
        field { name: 'i' number: 1 type: TYPE_INT32 }
        field { name: 'm' number: 2 type: TYPE_MESSAGE type_name: 'M' options { features { message_encoding: DELIMITED } } }
        field { name: 'j' number: 3 type: TYPE_INT32 options { features { field_presence: IMPLICIT } } } } }
      """;
  private static final Decoder DECODER = decoder(PROTO3);
  private static final String EVERY_TYPE = everyType();
  private static final Decoder EVERY_TYPE_DECODER = decoder(EVERY_TYPE);
  private static final Descriptors.Descriptor EVERY_TYPE_MESSAGE =
      DescriptorSet.link("M", set(EVERY_TYPE)).iterator().next().findMessageTypeByName("M");

  private static byte[] set(String text) {
    try {
      return TextFormat.parse(text, FileDescriptorSet.class).toByteArray();
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static Decoder decoder(String text) {
    return ProtobufDecoder.of("M", set(text));
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          declaration order and zigzag | 0801 1003 | {z:-2,i:1}
          the last number wins | 0801 0802 | {i:2}
          an implicit zero is absent | 0801 0800 4a00 1a00 | {}
          packed and unpacked mix | 1d0000803f 0801 1a08 00000040 00004040 | {i:1,f:[1.0,2.0,3.0]}
          messages merge | 2202 0801 2202 1002 | {m:{z:1,i:1}}
          a oneof keeps its last member | 3202 0801 2800 | {a:false}
          a oneof member starts afresh | 3202 0801 2801 3200 | {b:{}}
          maps are sorted and complete | 4205 0a0162 1001 4202 1007 4203 0a0162 | {map:[{key:,value:7},{key:b,value:0}]}
          unknown fields stay | 2202 3801 3801 3b 0801 3c | {m:{(field 7):[56,1]},(field 7):[[56,1],[59,8,1,60]]}
          a wrong wire type is unknown | 0a01 05 | {(field 1):[10,1,5]}
          bits that the type drops stay | 08 8180808010 | {i:1,(field 1):[8,129,128,128,128,16]}
          """)
  void followsTheWireFormat(String rule, String frame, String expected) {
    assertThat(DecoderChecks.shown(DECODER, hex(frame))).as(rule).isEqualTo(expected);
  }

  @Test
  void readsGroupsExtensionsClosedEnumsAndWellKnownImports() {
    assertThat(DecoderChecks.shown(decoder(PROTO2), hex("4800 0801 0805 13 0800 14 1a02 0809")))
        .isEqualTo("{e:1,g:{i:0},t:{seconds:9},[p.x]:0,(field 1):[8,5]}");
  }

  @Test
  void followsAnEditionsFeatures() {
    assertThat(DecoderChecks.shown(decoder(EDITION), hex("13 0800 1800 14")))
        .isEqualTo("{m:{i:0}}");
  }

  @Test
  void givesRangesAndTypes() {
    Value.Struct fields = DecoderChecks.fields(DECODER, hex("0801 2204 4a02 0506"));
    assertThat(Values.at(fields, 7).path()).isEqualTo("m.raw[1]");
    assertThat(fields.get("m").range()).isEqualTo(new ByteRange(3, 5));
    assertThat(declared(DECODER.type()))
        .containsExactly(
            "int32 z",
            "int32 i",
            "float32[] f",
            "M m",
            "bool a",
            "M b",
            "M.MapEntry[] map",
            "uint8[] raw");
  }

  @ParameterizedTest
  @CsvSource({
    "00,field number",
    "0c,wire type 4",
    "08ffffffffffffffffff02,64 bits",
    "4affffffff07,field raw",
    "4affffffffffffffffff01,negative",
    "1a0100,whole number",
    "3b0801,only 0 are left"
  })
  void refusesBrokenFrames(String frame, String cause) {
    assertThatThrownBy(() -> DecoderChecks.fields(DECODER, hex(frame)))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"13,14", "3b,3c"})
  void limitsNesting(String open, String close) {
    assertThat(
            DecoderChecks.fields(decoder(EDITION), hex(open.repeat(63) + close.repeat(63))).names())
        .hasSize(1);
    assertThatThrownBy(
            () -> DecoderChecks.fields(decoder(EDITION), hex(open.repeat(64) + close.repeat(64))))
        .hasMessageContaining("64 levels");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "file { name: \"m\" }|does not define",
        "file { name: \"m\" dependency: \"m\" }|cycle",
        "file { name: \"m\" dependency: \"n\" }|lacks n"
      })
  void refusesBrokenSchemas(String text, String cause) {
    assertThatThrownBy(() -> decoder(text))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining(cause);
  }

  @Property(seed = "42", tries = 200)
  void agreesWithDynamicMessageOnMergedMessages(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    byte[] frame =
        message(random, 2).toByteString().concat(message(random, 2).toByteString()).toByteArray();
    assertSame(
        DecoderChecks.fields(EVERY_TYPE_DECODER, frame),
        DynamicMessage.parseFrom(EVERY_TYPE_MESSAGE, frame));
  }

  @Property(seed = "43", tries = 1000)
  void aMutatedFrameIsRefusedOrStaysInside(@ForAll long seed) {
    DecoderChecks.assertRefusedOrInside(
        EVERY_TYPE_DECODER,
        DecoderChecks.mutated(
            message(new Random(seed), 1)
                .toByteString()
                .concat(ByteString.copyFrom(hex("1801")))
                .toByteArray(),
            seed));
    DecoderChecks.assertRefusedOrInside(
        DECODER,
        DecoderChecks.mutated(
            hex("4205 0a0162 1001 4202 1007 3202 0801 2801 1a04 00000040 3b3c"), seed));
  }

  private static String everyType() {
    var text =
        new StringBuilder(
            "file { name: 'm' enum_type { name: 'E' value { name: 'A' number: 0 } value { name: 'B'"
                + " number: -1 } } message_type { name: 'M' ");
    int number = 0;
    for (String label : List.of("OPTIONAL", "REPEATED", "REPEATED options { packed: true }")) {
      for (FieldDescriptor.Type type : FieldDescriptor.Type.values()) {
        String held =
            switch (type) {
              case MESSAGE, GROUP -> "type_name: 'M'";
              case ENUM -> "type_name: 'E'";
              default -> "";
            };
        if (!label.contains("packed")
            || !Set.of("STRING", "BYTES", "MESSAGE", "GROUP").contains(type.name())) {
          number++;
          text.append(
              "field { name: 'f%d' number: %d type: TYPE_%s %s label: LABEL_%s } "
                  .formatted(number, number, type, held, label));
        }
      }
    }
    return text + "} }";
  }

  private static DynamicMessage message(Random random, int levels) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(EVERY_TYPE_MESSAGE);
    for (int left = levels < 0 ? 0 : random.nextInt(20); left > 0; left--) {
      FieldDescriptor field =
          EVERY_TYPE_MESSAGE.getFields().get(random.nextInt(EVERY_TYPE_MESSAGE.getFields().size()));
      long bits = random.nextLong() >> random.nextInt(64);
      Object value =
          switch (field.getJavaType()) {
            case INT -> (int) bits;
            case LONG -> bits;
            case FLOAT -> (float) bits;
            case DOUBLE -> (double) bits;
            case BOOLEAN -> bits < 0;
            case STRING -> "é" + bits;
            case BYTE_STRING -> ByteString.copyFromUtf8(Long.toString(bits));
            case ENUM -> field.getEnumType().getValues().get(random.nextInt(2));
            case MESSAGE -> message(random, levels - 1);
          };
      if (field.isRepeated()) {
        message.addRepeatedField(field, value);
      } else {
        message.setField(field, value);
      }
    }
    return message.build();
  }

  private static void assertSame(Value actual, Object expected) {
    switch (expected) {
      case DynamicMessage message -> {
        var struct = (Value.Struct) actual;
        assertThat(struct.names())
            .isEqualTo(
                message.getAllFields().keySet().stream().map(FieldDescriptor::getName).toList());
        message
            .getAllFields()
            .forEach((field, value) -> assertSame(struct.get(field.getName()), value));
      }
      case List<?> list -> {
        List<? extends Value> elements =
            actual instanceof Value.Packed packed
                ? IntStream.range(0, packed.size()).mapToObj(packed::get).toList()
                : ((Value.Sequence) actual).elements();
        assertThat(elements).hasSameSizeAs(list);
        IntStream.range(0, list.size()).forEach(i -> assertSame(elements.get(i), list.get(i)));
      }
      case String text -> assertThat(((Value.Text) actual).text()).isEqualTo(text);
      case ByteString bytes ->
          assertThat(((Value.Packed) actual).elements().toArray(ValueLayout.JAVA_BYTE))
              .isEqualTo(bytes.toByteArray());
      default -> {
        var scalar = (Value.Scalar) actual;
        assertThat(scalar.bits())
            .isEqualTo(
                switch (expected) {
                  case Integer number ->
                      scalar.primitive() == Primitive.UINT32
                          ? Integer.toUnsignedLong(number)
                          : number.longValue();
                  case Float number -> Integer.toUnsignedLong(Float.floatToRawIntBits(number));
                  case Double number -> Double.doubleToRawLongBits(number);
                  case Boolean flag -> flag ? 1L : 0L;
                  case Descriptors.EnumValueDescriptor constant -> (long) constant.getNumber();
                  default -> (long) (Long) expected;
                });
      }
    }
  }
}
