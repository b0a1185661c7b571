package dev.reprise.mcap.schema.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlNodeTest {
  private static YamlNode yaml(String text) {
    return YamlNode.parse(text, "t.yaml");
  }

  private static void assertRefused(String text, String message) {
    assertThatThrownBy(() -> yaml(text))
        .isInstanceOf(YamlException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a:\n__b: 1", "a: 1\nb:_2\nc: 3", "a: 1\nb: 0.5_", "a:\n- _true"})
  void namesANoBreakSpaceThatChangesTheMeaning(String text) {
    assertRefused(text.replace('_', '\u00A0'), "line 2 has a no-break space (U+00A0)");
  }

  @Test
  void keepsANoBreakSpaceInTextAndNamesItInAnErrorThere() {
    YamlNode root = yaml("a: 5_m\nb: '1_'\nc: x # _".replace('_', '\u00A0'));
    assertThat(root.require("b").asText()).isEqualTo("1\u00A0");
    assertThatThrownBy(root.require("a")::asLong).hasMessageContaining("(U+00A0) in column 5");
    assertThatThrownBy(root.require("c")::asLong).hasMessageNotContaining("no-break");
  }

  @Test
  void typesScalarsByTheCoreSchema() {
    assertThat(
            yaml("[1e-3, no, 010, 0x1F, 0o17, -.inf, .nan, True, ~, '5', 1_000, 1:30, !!str 7,"
                    + " !!float 2]")
                .plain())
        .isEqualTo(
            Arrays.asList(
                0.001,
                "no",
                10L,
                31L,
                15L,
                Double.NEGATIVE_INFINITY,
                Double.NaN,
                true,
                null,
                "5",
                "1_000",
                "1:30",
                "7",
                2.0));
    assertThat(yaml("1.50").asText()).isEqualTo("1.50");
    assertThat(yaml("3").asDouble()).isEqualTo(3);
  }

  @Test
  void readsAFileAsWindowsSavesIt(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.yaml"), "\uFEFFa: 1\r\nb:\r\n  - x # note\r\n");
    YamlNode root = YamlNode.read(file);
    assertThat(root.plain()).isEqualTo(Map.of("a", 1L, "b", List.of("x")));
    assertThat(root.key("a").column()).isEqualTo(1);
    assertThat(root.require("b").asList().getFirst())
        .extracting(YamlNode::line, YamlNode::column)
        .containsExactly(3, 5);
  }

  @Test
  void namesWhyAFileCannotBeRead(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a.yaml");
    assertThatThrownBy(() -> YamlNode.read(file)).hasMessage(file + ": no such file");
    Files.writeString(file, "a: 1", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> YamlNode.read(file)).hasMessageContaining("not UTF-8");
    Files.write(file, new byte[(4 << 20) + 1]);
    assertThatThrownBy(() -> YamlNode.read(file)).hasMessageContaining("larger than 4 MiB");
  }

  @Test
  void readsAFileJustUnderTheLimit() {
    assertThat(yaml(("- " + "x".repeat(1021) + "\n").repeat(4096)).asList()).hasSize(4096);
  }

  @Test
  void ownKeysWinOverMergedOnes() {
    YamlNode root = yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 3\n  <<: [*a, *b]\n");
    assertThat(root.require("c").plain()).isEqualTo(Map.of("x", 3L, "y", 1L, "z", 2L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# only a comment\n", "---\n"})
  void anEmptyDocumentIsNull(String text) {
    assertThat(yaml(text).isNull()).isTrue();
    assertThat(yaml(text).asMap()).isEmpty();
    assertThat(yaml(text).asList()).isEmpty();
  }

  @Test
  void refusesWhatIsAmbiguous() {
    assertRefused("a: 1\n'a': 2", "t.yaml:2:1: duplicate key `a`, first used on line 1");
    assertRefused("a: 1\n---\na: 2", "t.yaml:2:1: a second document");
    assertRefused("a:\n\tb: 1", "t.yaml:2:1: YAML does not allow a tab");
    assertRefused("a: 1\nb: \0", "t.yaml:2:4: the character U+0000");
    assertRefused("a: &a [*a]", "`a` is used inside itself");
    assertRefused("a: !env HOME", "this ! starts a tag");
    assertRefused("a: *hunter2", "this * starts an alias");
    assertRefused("[".repeat(5000), "t.yaml:1:");
  }

  @Test
  void refusesAliasesThatExplode() {
    var text = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 50; i++) {
      text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertRefused(text.toString(), "aliases expand");
  }

  @Test
  void pointsAtTheValueOrKeyThatIsWrong() {
    YamlNode root = yaml("prefx: a\ndepth: 1.5\nbig: 9223372036854775808");
    assertThatThrownBy(() -> root.allowOnly("prefix", "depth", "big"))
        .hasMessage("t.yaml:1:1: unknown key `prefx` (did you mean `prefix`?)");
    assertThatThrownBy(() -> root.require("depth").asLong())
        .hasMessage("t.yaml:2:8: expected a whole number, found `1.5`");
    assertThatThrownBy(() -> root.require("big").plain()).hasMessageContaining("does not fit");
    assertThatThrownBy(() -> root.require("nodes")).hasMessageContaining("missing key `nodes`");
  }

  @Test
  void suggestsByDistanceThenName() {
    assertThat(Suggestions.didYouMean("angel", List.of("angle", "speed", "angels", "anger")))
        .isEqualTo(" (did you mean `angels`, `anger`, `angle`?)");
    assertThat(Suggestions.didYouMean("angel", List.of("speed"))).isEmpty();
  }

  @Provide
  Arbitrary<String> typing() {
    return Arbitraries.of(
            "a",
            ": ",
            "\n",
            "  ",
            "- ",
            "[",
            "]",
            "{",
            "}",
            ",",
            "&a ",
            "*a",
            "<<: ",
            "!",
            "!!int ",
            "\"",
            "\\U",
            "\\",
            "FFFFFFFF",
            "'",
            "|",
            "? ",
            "%",
            "---",
            "1e999",
            "0x",
            "é",
            "😀",
            "\t",
            "#")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 5000)
  void anyTextParsesOrIsRefusedWithAPlace(@ForAll("typing") String text) {
    try {
      YamlNode root = yaml(text);
      assertThat(root.plain() == null).isEqualTo(root.isNull());
    } catch (YamlException e) {
      assertThat(e).hasMessageMatching("(?s)t\\.yaml:[1-9]\\d*:[1-9]\\d*: .+");
    }
  }
}
