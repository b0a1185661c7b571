package dev.reprise.editor.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryWriterTest {
  private static final List<String> MATCH = List.of("topics", "/new", "match", "objects");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# Only a comment\n",
        "topics:\n  /a:  # why\n    fields:\n      x: {kind: ignore}\n",
        "topics:\r\n    /a: {metric: {kind: ignore}}\r\n",
        "{topics: {/a: {metric: {kind: ignore}}}}",
        "checks: [{name: a, always: x > 0}]\n",
        "checks:\n- name: a   # first\n  always: x > 0\ndefault_metric: {kind: ignore}\n"
      })
  void removingWhatWasAddedGivesTheTextBack(String original) {
    SourceText text = new SourceText(original);
    SourceText matched = EntryWriter.put(text, MATCH, "{key: [ns, id]}");
    assertThat(EntryWriter.has(matched, MATCH)).isTrue();
    assertThat(EntryWriter.remove(matched, MATCH)).isEqualTo(text);

    int checks = original.contains("checks") ? 1 : 0;
    SourceText checked =
        EntryWriter.setItem(text, "checks", checks, "{name: b, always: \"y > 0\"}");
    assertThat(checked.raw()).contains("name: b").doesNotContain(" \n");
    assertThat(EntryWriter.setItem(checked, "checks", checks, null)).isEqualTo(text);
  }

  @Test
  void replacesAndRemovesAnItemAndKeepsTheCommentsAroundIt() {
    SourceText text =
        new SourceText(
            "checks:\n  # speed\n  - name: a\n    always: x > 0\n  - {name: b}  # gap\n");
    assertThat(EntryWriter.setItem(text, "checks", 0, "{name: c}").raw())
        .isEqualTo("checks:\n  # speed\n  - {name: c}\n  - {name: b}  # gap\n");
    assertThat(
            EntryWriter.setItem(EntryWriter.setItem(text, "checks", 0, null), "checks", 0, null)
                .raw())
        .isEqualTo("# speed\n# gap\n");
  }

  @Test
  void leavesTheRuleOfAnotherTopicThatSharesAnAnchor() {
    SourceText text =
        new SourceText("topics:\n  /a: &both\n    fields: {x: {kind: ignore}}\n  /b: *both\n");
    SourceText removed = EntryWriter.remove(text, RuleWriter.path("/a", "x"));
    assertThat(EntryWriter.has(removed, RuleWriter.path("/a", "x"))).isFalse();
    assertThat(EntryWriter.has(removed, RuleWriter.path("/b", "x"))).isTrue();
  }
}
