package dev.reprise.engine.compare.tolerance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.format.TextReport;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestedRulesTest {
  private static final String TYPE =
      "Item[] items\nuint32 counter\n--- Item\nint32 id\nfloat32[] xs\nstring label\nbool ok\n";

  @TempDir Path root;

  private static Object[] item(int id, String label, boolean ok, float... xs) {
    return new Object[] {id, xs, label, ok};
  }

  private Verdict judge(String fields, List<Object[]> baseline, List<Object[]> candidate)
      throws IOException {
    return new TwoRuns(
            root,
            TYPE,
            List.<Object[]>of(new Object[] {baseline, 1L}),
            List.<Object[]>of(new Object[] {candidate, 2L}))
        .judge("topics: {/t: {fields: {counter: {kind: ignore}, " + fields + "}}}");
  }

  private static List<Object[]> items(Object[]... items) {
    return List.of(items);
  }

  @Test
  void aRuleReachesThroughArraysOfMessagesAndThePassSaysSo() throws IOException {
    Verdict verdict =
        judge(
            "items.xs: {kind: max_abs, threshold: 0.5}",
            items(item(1, "a", true, 1), item(2, "b", true, 2, 3)),
            items(item(1, "a", true, 1), item(2, "b", true, 2, 3.5f)));
    assertThat(String.join("\n", TextReport.lines(verdict)))
        .contains(
            "matched within tolerance",
            "field 'counter' is ignored; it differs in 1 frame(s)",
            "within max_abs 0.5 (worst value 0.5)")
        .doesNotContain("byte-for-byte");
  }

  @Test
  void aRuleOnAMessageRelaxesItsMeasurementsAndNothingElse() throws IOException {
    String rule = "items: {kind: max_abs, threshold: 5}";
    List<Object[]> baseline = items(item(1, "a", true, 1), item(2, "b", true, 2, 3));
    assertThat(
            judge(rule, baseline, items(item(1, "a", true, 2), item(2, "b", true, 2, 3))).passed())
        .isTrue();
    for (List<Object[]> candidate :
        List.of(
            items(item(3, "a", true, 1), item(2, "b", true, 2, 3)),
            items(item(1, "z", true, 1), item(2, "b", true, 2, 3)),
            items(item(1, "a", false, 1), item(2, "b", true, 2, 3)),
            items(item(1, "a", true, 1, 2), item(2, "b", true, 3)),
            items(item(1, "a", true, 1)))) {
      assertThat(judge(rule, baseline, candidate).exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    }
  }

  @Test
  void anArrayMayGrowOnlyIfNoRuleInsideItMinds() throws IOException {
    List<Object[]> one = items(item(1, "a", true));
    List<Object[]> two = items(item(1, "a", true), item(2, "b", true));
    assertThat(judge("items.id: {kind: set_subset}", one, two).passed()).isFalse();
    assertThat(judge("items: {kind: ignore}, items.id: {kind: set_subset}", one, two).passed())
        .isTrue();
    assertThat(judge("items: {kind: ignore}, items.id: {kind: set_subset}", two, one).passed())
        .isFalse();
    assertThat(judge("items: {kind: ignore}, items.id: {kind: bit_exact}", one, two).passed())
        .isFalse();
  }

  @Test
  void valuesCannotTradeElementsUnnoticed() throws IOException {
    List<Object[]> baseline =
        items(item(1, "a", true, 0, 0, 9, 9), item(2, "a", true, 50, 50, 9, 9));
    List<Object[]> swapped =
        items(item(1, "a", true, 50, 50, 9, 9), item(2, "a", true, 0, 0, 9, 9));
    assertThat(judge("items.xs: {kind: bbox_iou, min_iou: 0.5}", baseline, swapped).passed())
        .isFalse();
    assertThatThrownBy(() -> judge("items: {kind: set_equal}", baseline, swapped))
        .hasMessageContaining("cannot judge field `items`");
  }

  @Test
  void ignoringEverythingProvesNothing() throws IOException {
    assertThat(judge("items: {kind: ignore}", items(), items()).exitCode())
        .isEqualTo(ExitCode.REFUSED);
  }

  @Test
  void paddingBesideAToleratedFieldStillFailsWhereBytesAreStrict() throws IOException {
    for (String name : List.of("a", "b")) {
      try (Bag bag = new Bag(root.resolve(name))) {
        String frame =
            name.equals("a")
                ? "0700000000000000000000000000f03f"
                : "0700aa0000000000010000000000f03f";
        bag.topic("/t", "uint8 a\nfloat64 x")
            .addBytes("/t", 0, HexFormat.of().parseHex("00010000" + frame));
      }
    }
    Path file =
        Files.writeString(root.resolve("t.yaml"), "default_metric: {kind: max_abs, threshold: 1}");
    DiffRequest strict =
        new DiffRequest(
            root.resolve("a"),
            root.resolve("b"),
            List.of(),
            List.of(),
            Map.of(),
            DiffRequest.PairBy.POSITION,
            0,
            0,
            null,
            false,
            Map.of(),
            Strictness.EXACT);
    assertThat(TwoRuns.diff(strict, file).violations())
        .singleElement()
        .isInstanceOfSatisfying(
            Violation.ByteMismatch.class, found -> assertThat(found.byteOffset()).isEqualTo(6));
  }
}
