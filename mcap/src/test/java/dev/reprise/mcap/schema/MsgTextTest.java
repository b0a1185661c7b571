package dev.reprise.mcap.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MsgTextTest {
  @Test
  void keepsDefaultsConstantsAndSpellings() {
    MessageType type =
        MsgText.parse(
            "p/msg/T",
            """
            uint64 MOST = 18446744073709551615 # note
            string SIGN='a = "b" # c'
            byte mask 0x0f
            string<=5[<=2] names ["a,b", c]
            float32[2] gains [1, -inf]
            string_fixed[8] tag
            bytes blob
            Inner inner
            ===
            MSG: p/msg/Inner
            """);
    assertThat(type.constants())
        .extracting(MessageType.Constant::value)
        .containsExactly(-1L, "a = \"b\" # c");
    assertThat(type.fields())
        .extracting(MessageType.Field::defaultValue)
        .containsExactly(
            15L, List.of("a,b", "c"), List.of(1.0, Double.NEGATIVE_INFINITY), null, null, null);
    assertThat(MsgText.of(type))
        .contains(
            "byte mask 15\n",
            "string<=5[<=2] names",
            "string_fixed[8] tag\n",
            "bytes blob\n",
            "\nInner inner\n",
            "MSG: p/Inner\n");
    assertThat(MsgText.parse("p/T", MsgText.of(type))).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uint8 a 256         | `256` is not a valid uint8
          uint8 a 1__0        | `1__0` is not a valid uint8
          float64             | expected a type and a name
          bool first          | `first` is declared twice
          int32[0] a          | a size must be from 1
          int32[2] a [1]      | the default has 1 items
          int32<=2 a          | only a string takes
          int32 a the speed   | is not a valid int32
          std_msgs/Header h   | unknown type `std_msgs/Header`
          """)
  void namesTheLineThatIsWrong(String line, String problem) {
    assertThatThrownBy(() -> MsgText.parse("p/T", "bool first\n" + line))
        .isInstanceOf(SchemaException.class)
        .hasMessageStartingWith("p/T:2: ")
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int32 a 1_000          | 1000
          uint8 a 0x_f_f         | 255
          float64 a -1_0.2_5e0_1 | -102.5
          float32 a -NaN         | NaN
          string a 'tis # note   | 'tis
          string a "C:\\"        | C:\\
          string a "x" or y      | "x" or y
          string[2] a ["x" "y",] | [x, y]
          """)
  void readsWhatRosidlAccepts(String line, String value) {
    assertThat(MsgText.parse("p/T", line).fields().getFirst().defaultValue()).hasToString(value);
  }

  @Property(seed = "2", tries = 300)
  void anyStringDefaultSurvives(@ForAll String text) {
    var type =
        new MessageType(
            "T",
            List.of(new MessageType.Field("s", FieldType.Text.PLAIN, text + "\\\"#\n")),
            List.of());
    assertThat(MsgText.parse("T", MsgText.of(type))).isEqualTo(type);
  }
}
