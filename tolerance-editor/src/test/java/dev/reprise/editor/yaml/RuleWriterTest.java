package dev.reprise.editor.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.mcap.schema.FieldType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RuleWriterTest {
  private static final Rule LOOSE = new Rule(ErrorSize.MAX_ABS, 2, false);
  private static final List<String> TOPICS = List.of("/a", "/b", "/c", "/odd: name");
  private static final List<String> FIELDS = List.of("x", "y", "pose.x", "pose.y");
  private static final Map<String, TopicType> TYPES =
      TOPICS.stream()
          .collect(
              Collectors.toMap(
                  topic -> topic,
                  _ ->
                      new TopicType(
                          List.of(new FieldTree("", new FieldType.Untyped(), true)), "", false)));
  private static final List<String> LAYOUTS =
      List.of(
          "",
          "# 1 only a comment",
          "---\n# 1\n",
          "topics: {}  # 1\n",
          "topics:  # 1\n  /a: ~  # 2\n  /b:\n    fields:\n  /c: {fields: }\n",
          "{topics: {/a: {fields: {x: {threshold: 1, kind: rmse}}}, /b: {}},  # 1\n}",
          """
          # 1 🤖
          default_metric: {kind: max_rel, threshold: 1e-3}
          topics:
              "/*":
                  fields:
                      pose: {kind: ignore}  # 2 🤖
              '/a':
                  fields:
                      x:   # 3
                          threshold: 0.5  # 4
                          # 5
                          non_finite: match
                          kind: "max_abs"

                      y: {kind: rmse,  # 6
                          threshold: 1,  # 7
                          non_finite: match}
          # 8
          """,
          """
          topics:
            /a: &topic  # 1
              fields: &fields
                x: &rule  # 2
                  kind: max_abs
                  threshold: &bound 0.5
                y: *rule  # 3
                pose.x: {<<: *rule, non_finite: match}
                pose.y:
                  kind: rmse
                  threshold: *bound
            /b: *topic  # 4
            /c:
              <<: *topic
            "/odd: name":
              fields:
                <<: [*fields]
                y:
                  <<: *rule
                  threshold: 3\
          """);

  @Test
  void changesOnlyTheNumber() {
    String text =
        """
        \uFEFF# 🤖\r
        topics:\r
           /a:
              fields: { x: { threshold:  1e-3 , kind: 'max_abs' } } # why\r
        """;
    assertThat(write(text, "x")).isEqualTo(text.replace("1e-3", "2"));
  }

  @Test
  void addsARuleInTheIndentationOfTheFile() {
    String text = "topics:\r\n    /b: {}  # none\r\n# end\r\n";
    assertThat(write(text, "x"))
        .isEqualTo(
            text.replace(
                "# end",
                """
                    /a:\r
                        fields:\r
                            x: {kind: max_abs, threshold: 2}\r
                # end\
                """));
  }

  @Test
  void handsAnAnchorOnToItsFirstAlias() {
    assertThat(write("topics: {/a: {fields: {x: &r {kind: ignore}, y: *r, z: *r}}}", "x"))
        .isEqualTo(
            "topics: {/a: {fields: {x: {kind: max_abs, threshold: 2}, y: &r {kind: ignore}, z:"
                + " *r}}}");
  }

  @Test
  void refusesTextThatIsNotYaml() {
    assertThatThrownBy(() -> write("topics: [", "x"))
        .hasMessageContaining("Correct the YAML first");
  }

  @Test
  void refusesWhereAnotherRuleWouldChange() {
    // Removing x's `non_finite` would give y's aliased key the earlier anchor's name.
    String text =
        "topics: {/a: {fields: {&k w: {kind: ignore}, x: {kind: rmse, threshold: 1, &k non_finite:"
            + " match}, y: {kind: rmse, threshold: 1, *k : match}}}}";
    assertThatThrownBy(() -> write(text, "x"))
        .hasMessageContaining("another rule would change too");
  }

  @Property(seed = "4", tries = 300, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void changesOneRuleAndKeepsCommentsAndLineEnds(@ForAll long seed) {
    Random random = new Random(seed);
    String layout = LAYOUTS.get(random.nextInt(LAYOUTS.size()));
    boolean windows = layout.contains("\n") && random.nextBoolean();
    SourceText text = new SourceText(windows ? "\uFEFF" + layout.replace("\n", "\r\n") : layout);
    for (int edit = 0; edit < 6; edit++) {
      String topic = TOPICS.get(random.nextInt(TOPICS.size()));
      String field = FIELDS.get(random.nextInt(FIELDS.size()));
      List<Metric> kinds =
          Metrics.KINDS.stream().filter(each -> !(each instanceof CompoundMetric)).toList();
      Metric metric = kinds.get(random.nextInt(kinds.size()));
      Rule rule =
          new Rule(
              metric,
              metric.boundKey().isPresent() ? Math.pow(random.nextDouble(), 9) : 0,
              metric.takesNonFinite() && random.nextBoolean());
      Map<List<String>, Rule> expected = rules(text);
      expected.put(List.of(topic, field), rule);
      text = RuleWriter.write(text, topic, field, rule);
      assertThat(rules(text)).as(text.raw()).isEqualTo(expected);
      assertThat(comments(text.shown())).isEqualTo(comments(layout));
      assertThat(text.raw())
          .isEqualTo(windows ? "\uFEFF" + text.shown().replace("\n", "\r\n") : text.shown());
    }
  }

  private static String write(String text, String field) {
    return RuleWriter.write(new SourceText(text), "/a", field, LOOSE).raw();
  }

  private static List<String> comments(String text) {
    return Pattern.compile("#.*").matcher(text).results().map(found -> found.group()).toList();
  }

  private static Map<List<String>, Rule> rules(SourceText text) {
    Tolerances tolerances = ToleranceFile.parse(text.raw(), "t.yaml", TYPES).requireValid();
    Map<List<String>, Rule> rules = new HashMap<>();
    TOPICS.forEach(
        topic ->
            FIELDS.forEach(
                field -> rules.put(List.of(topic, field), tolerances.rules(topic).ruleFor(field))));
    return rules;
  }
}
