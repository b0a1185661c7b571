package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.type;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.cerulion.CerulionEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.MsgText;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Stored baselines hold these bytes. If an encoder stops giving them, the encoder is wrong. */
class EncodersTest {
  private static final MessageType EVERYTHING =
      type(
          "bool flag",
          "float64 wide",
          "string name",
          "int16[] shorts",
          "float64[] none",
          "string_fixed[3] tag",
          "Pair[2] pairs",
          "Nothing nothing",
          "string[] words",
          "Note[] notes",
          "Note note",
          "Pair[] more",
          "Note[] silent",
          "bytes blob",
          "float32 nan",
          "MSG: p/Pair",
          "uint16 a",
          "uint8 b",
          "MSG: p/Nothing",
          "MSG: p/Note",
          "int8 level",
          "string text");

  private static Object[] everything() {
    return new Object[] {
      true,
      1.5,
      "abc",
      new int[] {-2, 3},
      null,
      "xy",
      List.of(new Object[] {1, 2}, new Object[] {3, 4}),
      null,
      List.of("a", ""),
      List.of((Object) new Object[] {-1, "hi"}),
      null,
      List.of((Object) new Object[] {5, 6}),
      List.of(),
      new byte[] {9},
      Float.intBitsToFloat(0xffc00001)
    };
  }

  @Test
  void cdrBytesNeverChange() {
    assertThat(new CdrEncoder(EVERYTHING).encode(everything(), 7, 9))
        .isEqualTo(
            hex(
                """
                00010000
                01 00000000000000  000000000000f83f  04000000 61626300  02000000 feff 0300  00000000
                03000000 787900 00  0100 02 00 0300 04  00
                02000000 02000000 6100 0000 01000000 00 000000
                01000000 ff 000000 03000000 686900  00 01000000 00 000000
                01000000 0500 06 00  00000000  01000000 09 000000  0000c07f
                """));
  }

  @Test
  void cerulionBytesNeverChange() {
    assertThat(new CerulionEncoder(EVERYTHING).encode(everything(), 7, 9))
        .isEqualTo(
            hex(
                """
                b9b506f305cb1b48 be000000 40000000 09000000 07000000 0900000000000000
                01 00000000000000  000000000000f83f  787900 00  0100 02 00 0300 04 00  0000c07f
                68000000 03000000  6c000000 04000000  70000000 00000000
                70000000 0d000000  7d000000 13000000  90000000 09000000
                99000000 04000000  9d000000 00000000  9d000000 01000000
                616263 00  feff 0300  02000000 01000000 61 00000000
                01000000 0b000000 ff 09000000 02000000 6869
                00 09000000 00000000  0500 06 00  09
                """));
  }

  @Test
  void theCdrSchemaUsesOnlyWhatRosToolsRead() {
    Schema schema =
        new CdrEncoder(
                MsgText.parse(
                    "T", "bytes b\nstring_fixed[4] s \"a#\"\nwstring w\nint8 i 3\nE e\nMSG: E"))
            .schema();
    assertThat(schema.name()).isEqualTo("workspace/msg/T");
    assertThat(new String(schema.data(), UTF_8))
        .isEqualTo(
            "uint8[] b\nstring<=4 s\nstring w\nint8 i 3\nworkspace/E e\n"
                + "=".repeat(80)
                + "\nMSG: workspace/E\n# no fields\n");
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        Arguments.of("uint8", 256, "x: 256 is outside the range of uint8"),
        Arguments.of("uint32", -1L, "x: -1 is outside the range of uint32"),
        Arguments.of("int16[]", new int[] {0, 32768}, "x[1]: 32768 is outside the range of int16"),
        Arguments.of("float64[3]", new double[0], "x: has 0 items, but must have 3"),
        Arguments.of("bool[<=1]", List.of(true, true), "x: has 2 items, but holds at most 1"),
        Arguments.of("string<=2", "né", "x: has 3 bytes, but holds at most 2"),
        Arguments.of("string_fixed[4]", "a\0b", "x: has a NUL character"),
        Arguments.of("float32", 1.0, "x: takes float32, but was given Double"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void aValueThatDoesNotFitIsRefusedByPath(String fieldType, Object value, String problem) {
    MessageType type = type("Inner[] inner", "MSG: p/Inner", fieldType + " x");
    Object[] fields = {List.of((Object) new Object[] {value})};
    for (Encoder encoder : List.of(new CdrEncoder(type), new CerulionEncoder(type))) {
      assertThatThrownBy(() -> encoder.encode(fields, 0, 0))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith("p/T, field inner[0]." + problem);
    }
  }
}
