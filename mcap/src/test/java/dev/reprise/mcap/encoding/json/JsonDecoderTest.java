package dev.reprise.mcap.encoding.json;

import static dev.reprise.mcap.encoding.DecoderChecks.declared;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.DecoderChecks;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonDecoderTest {
  private static final Decoder DECODER = JsonDecoder.of(null);

  private static Value.Struct fields(String text) {
    return DecoderChecks.fields(DECODER, text.getBytes(UTF_8));
  }

  private static String shown(String text) {
    return DecoderChecks.shown(DECODER, text.getBytes(UTF_8));
  }

  private static MessageType type(String schema) {
    return JsonDecoder.of(new Schema("T", "jsonschema", schema.replace('\'', '"').getBytes(UTF_8)))
        .type();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-12", "1.5e3", "\"é\\n\"", "true", "null", "NaN", "-Infinity", "[1, 2 ]", "{ }"})
  void aRangeIsExactlyTheValuesText(String value) {
    for (String before : List.of("{\"a\":", "\uFEFF {\"é\": 1,\r\n\t\"a\" :  ")) {
      assertThat(fields(before + value + " }\n").get("a").range())
          .isEqualTo(new ByteRange(before.getBytes(UTF_8).length, value.getBytes(UTF_8).length));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-9223372036854775808,INT64,-9223372036854775808",
    "18446744073709551615,UINT64,18446744073709551615",
    "1.50,FLOAT64,1.5",
    "-0,FLOAT64,-0",
    "1e-1,FLOAT64,0.1",
    "0.30000000000000004,FLOAT64,0.30000000000000004",
    "Infinity,FLOAT64,Infinity"
  })
  void numbersKeepTheirValue(String written, Primitive primitive, String shown) {
    Value.Struct fields = fields("{\"a\":" + written + "}");
    assertThat(fields.names()).containsExactly("a");
    assertThat(((Value.Scalar) fields.get("a")).primitive()).isEqualTo(primitive);
    assertThat(Values.show(fields.get("a"))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "100000000000000000000,100000000000000000001",
    "9007199254740992.0,9007199254740993.0",
    "0.1,0.10000000000000001",
    "0.0,1e-999",
    "Infinity,1e999"
  })
  void numbersThatShareADoubleStillDiffer(String one, String other) {
    assertThat(((Value.Scalar) fields(one).get(JsonDecoder.VALUE)).hasExtraDigits()).isFalse();
    var exact = (Value.Scalar) fields(other).get(JsonDecoder.VALUE);
    assertThat(new BigDecimal(DecoderChecks.json(exact))).isEqualByComparingTo(other);
  }

  @Test
  void keepsWhatFollowsTheValue() {
    assertThat(shown("{\"a\":null} {}")).isEqualTo("{a:null,(trailing bytes):[123,125]}");
    assertThat(shown("1 2")).isEqualTo("{(value):1,(trailing bytes):[50]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"a\":{\"b\":1,\"\\u0062\":1}}|Duplicate",
        "{\"a\":[1|at byte 7",
        "' '|no JSON value",
        "{\"a\":[\"\\ud800\"]}|field a[0]",
        "{\"(value)\":1}|reserved",
        "[1e99999999999]|exponent"
      })
  void refusesWhatIsAmbiguousOrBroken(String text, String cause) {
    assertThatThrownBy(() -> fields(text))
        .isInstanceOf(DecodeException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void refusesAnOverlongCharacter() {
    assertThatThrownBy(() -> DecoderChecks.fields(DECODER, HexFormat.of().parseHex("22c1a122")))
        .hasMessageContaining("UTF-8 at byte 1");
  }

  @Test
  void limitsNesting() {
    assertThat(fields("[".repeat(64) + "]".repeat(64)).names()).containsExactly(JsonDecoder.VALUE);
    assertThatThrownBy(() -> fields("[".repeat(65) + "]".repeat(65)))
        .isInstanceOf(DecodeException.class);
  }

  @Test
  void theSchemaGivesTheType() {
    MessageType type =
        type(
            """
            {'$ref': '#/$defs/a%20node', '$defs': {'loop': {'$ref': '#/$defs/loop'}, 'a node': {'properties': {
              'n': {'type': ['number', 'null']}, 'i': {'type': 'integer'}, 'either': {'type': ['string', 'boolean']},
              's': {'type': 'array', 'items': {'type': 'string'}}, 'free': {'type': 'object'},
              'loop': {'$ref': '#/$defs/loop'}, 'far': {'$ref': 'other.json'}, 'next': {'$ref': '#'}}}}}
            """);
    assertThat(declared(type))
        .containsExactly(
            "float64 n",
            "int64 i",
            "any either",
            "string[] s",
            "any free",
            "any loop",
            "any far",
            "next next");
    MessageType next = NestedTypes.heldBy(type.fields().getLast().type());
    assertThat(NestedTypes.heldBy(next.fields().getLast().type())).isSameAs(next);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "true", "{'properties': 3}", "{'$ref': '#%'}"})
  void anUnusableSchemaListsNoFields(String schema) {
    assertThat(type(schema).fields()).isEmpty();
  }

  @Property(seed = "41", tries = 2000)
  void aMutatedFrameIsRefusedOrStaysInside(@ForAll long seed) {
    DecoderChecks.assertRefusedOrInside(
        DECODER,
        DecoderChecks.mutated(
            "{\"a\":[1,-2.5e300,NaN,null],\"é\":{\"b\":\"\\u00e9x\",\"c\":true}} ".getBytes(UTF_8),
            seed));
  }
}
