package dev.reprise.mcap.encoding;

import static dev.reprise.mcap.encoding.Frames.hex;
import static dev.reprise.mcap.encoding.Frames.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.SchemaException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdlSchemasTest {
  static final String RICH =
      """
      #ifndef GUARD // it's a guard
      #define GUARD
      #include "other.idl"
      #define WIDTH (1 + \\
         1)
      #ifdef ABSENT
      struct T { long wrong; };
      #else
      /* struct T { */
      module a { const long N = (1 << 2) - 010 / 0x4 * ~-2; const double PI = 3.14e0;
        const string S = "a;b}";
        typedef sequence<string<N>, (N << 1)> Names, Pair[N];
        typedef unsigned long long Big;
        @bit_bound(8) enum E { X, @value(5) Y, Z };
        @bit_bound(9) bitmask M { P, @position(8) Q };
        struct Unused { long double d; };
        struct Base { @key ::a::Big id; };
        module b { struct Base { boolean inner; }; struct Holder { Base near; }; };
      };
      struct T;
      @verbatim(language="comment", text="a \\" ) }; // #if" "\\n" "IDL: x/y")
      struct T : a::Base {
        @default(value=-1.5) float grid[a::N][WIDTH + 1], _struct;
        a::Pair pair; a::E e; a::M m; a::b::Holder holder;
        @non_serialized long skipped;
      };
      #endif
      #endif
      """;

  private static List<String> fieldsOf(MessageType type) {
    return type.fields().stream()
        .map(field -> field.type().describe() + " " + field.name())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void resolvesEveryKindOfDeclaration(String lineEnd) {
    MessageType type = CdrDecoder.ofIdl("T", "\uFEFF" + RICH.replace("\n", lineEnd)).type();
    assertThat(fieldsOf(type))
        .containsExactly(
            "uint64 id",
            "float32[3][2] grid",
            "float32 struct",
            "string[][2] pair",
            "int8 e",
            "uint16 m",
            "a::b::Holder holder");
    assertThat(fieldsOf(NestedTypes.of(type).get(1))).containsExactly("a::b::Base near");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "E|Z|06|6",
        "E|E::Y|05|5",
        "char|'\\n'|0a|10",
        "char|'a'|61|97",
        "boolean|TRUE|01|true"
      })
  void aLabelSelectsItsMember(String selector, String label, String stored, String shown) {
    var decoder =
        CdrDecoder.ofIdl(
            "T",
            "@bit_bound(8) enum E { X, @value(5) Y, Z }; union T switch (%s) { default: octet other; case %s: octet hit; };"
                .formatted(selector, label));
    assertThat(json(Frames.decode(decoder, hex("00010000" + stored + "07")).fields()))
        .isEqualTo("{'discriminator':" + shown + ",'hit':7}");
    assertThat(Frames.decode(decoder, hex("00010000 00 07")).fields().names()).contains("other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"p/msg/T", "p/T", "p::msg::T", "p::msg::dds_::T_"})
  void ros2SectionsGiveWhatTheMsgTextWould(String name) {
    String heading = "=".repeat(80) + "\nIDL: p/msg/";
    String text =
        heading
            + "T\n"
            + "module p { module msg { typedef octet o__2[2]; struct T { p::msg::E e; o__2 o; }; };"
            + " };\n"
            + heading
            + "E\n"
            + "module p { module msg { typedef octet o__2[2]; struct E { uint8"
            + " structure_needs_at_least_one_member; }; }; };";
    var decoder = CdrDecoder.ofIdl(name, text);
    assertThat(decoder.type()).isEqualTo(Frames.type("p/E e", "uint8[2] o", "MSG: p/E"));
    assertThat(json(Frames.decode(decoder, hex("00010000 aa 0102")).fields()))
        .isEqualTo("{'e':{},'o':[1,2]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "struct T { long double d; };|T:1: the type `long double` is not supported",
        "struct T { wchar c; };|`wchar` is not supported",
        "bitset B { bitfield<2> a; }; struct T { B b; };|`bitset` is not supported",
        "struct T { sequence<T> more; };|recursive definitions are not supported",
        "struct T { Missing m; };|unknown type `Missing`",
        "struct U { long a; };|does not define this type",
        "struct T { long a; long a; };|`a` is declared twice",
        "struct T { long a; @id(0) long b; };|two members have the id 0",
        "struct T { long a; }; struct T { short a; };|defined twice",
        "struct T { long a[1 / 0]; };|divided by zero",
        "struct T { long a[1 << 40]; };|a size must be from 1",
        "struct T { long a; }; /* open|never closed",
        "'#if A > 1'|`#if` with a condition"
      })
  void refusesByName(String text, String problem) {
    assertRefused(text, problem);
  }

  @Test
  void refusesDeepNestingOfEveryKind() {
    int many = 20_000;
    String deep = "nested more than 64 levels";
    assertRefused("module m {".repeat(many), deep);
    assertRefused(
        "struct T { " + "sequence<".repeat(many) + "long" + ">".repeat(many) + " a; };", deep);
    assertRefused("struct T { long a" + "[1]".repeat(many) + "; };", deep);
    assertRefused("struct T { long a[" + "(".repeat(many) + "1" + ")".repeat(many) + "]; };", deep);
    assertRefused(chain(65), deep);
    assertThat(NestedTypes.of(CdrDecoder.ofIdl("T", chain(64)).type())).hasSize(64);
  }

  @Test
  void refusesTextThatMultipliesItself() {
    var macros = new StringBuilder("#define M0 x\n");
    var heirs = new StringBuilder();
    var members = new StringBuilder();
    var holder = new StringBuilder();
    for (int i = 1; i < 2000; i++) {
      macros.append("#define M%d M%d M%d\n".formatted(i, i - 1, i - 1));
      members.append("long m" + i + ";");
      heirs.append("struct H" + i + " : B {};");
      holder.append("H" + i + " h" + i + ";");
    }
    assertRefused(macros.toString(), "more than 1000000 tokens");
    assertRefused(
        "struct B {" + members + "};" + heirs + "struct T {" + holder + "};", "inherit more than");
  }

  private static String chain(int levels) {
    var text = new StringBuilder("struct S1 { long a; };");
    for (int i = 2; i <= levels; i++) {
      text.append("struct %s { S%d a, b; };".formatted(i == levels ? "T" : "S" + i, i - 1));
    }
    return text.toString();
  }

  private static void assertRefused(String text, String problem) {
    assertThatThrownBy(() -> CdrDecoder.ofIdl("T", text))
        .isInstanceOf(SchemaException.class)
        .hasMessageContaining(problem);
  }
}
