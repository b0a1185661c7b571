package dev.reprise.engine.compare.tolerance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.YamlText;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.schema.MsgText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToleranceFileTest {
  private static final String NESTED =
      "\n" + "=".repeat(80) + "\nMSG: p/Pose\nfloat64 x\nbool valid\nstring frame\n";
  private static final Map<String, TopicType> TOPICS =
      Map.of(
          "/arm/state",
          type("float64 angle\nstring name\nuint64 count\nfloat32[] ranges\np/Pose pose" + NESTED),
          "/arm/speed",
          type("float64 angle\nfloat64 rate"),
          "/raw",
          new TopicType(List.of(), "no schema", false),
          "/fed",
          new TopicType(type("float64 x").trees(), "", true));

  private static TopicType type(String definition) {
    return new TopicType(List.of(FieldTree.of(MsgText.parse("p/T", definition), false)), "", false);
  }

  private static ToleranceFile parse(String yaml) {
    return ToleranceFile.parse(yaml, "t.yaml", TOPICS);
  }

  private static ToleranceFile field(String entry) {
    return parse("topics: {/arm/state: {fields: {" + entry + "}}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          angle: {kind: rmse}                                | needs `threshold`
          angle: {kind: set_equal, threshold: 2}             | unknown key `threshold`
          angle: {kind: max_abs, threshold: -3}              | 0 or more
          angle: {kind: max_abs, threshold: .nan}            | 0 or more
          angle: {kind: max_abs, threshold: big}             | a number
          ranges: {kind: bbox_iou, min_iou: 1.01}            | from 0 to 1
          angle: {kind: bbox_iou, min_iou: 0.5}              | cannot judge field `angle`
          name: {kind: max_abs, threshold: 1}                | It takes bit_exact, ignore
          angel: {kind: bit_exact}                           | did you mean `angle`
          pose.vlid: {kind: ignore}                          | did you mean `pose.valid`
          "ranges[3]": {kind: ignore}                        | write `ranges`
          angle: {kind: maxabs, threshold: 1}                | did you mean `max_abs`
          angle: 0.5                                         | needs a `kind`
          angle: {kind: rmse, threshold: 1, non_finite: yes} | can only be `match`
          angle: {kind: ignore}, angle: {kind: ignore}       | angle
          """)
  void mistakesAreErrorsWithTheirPlace(String entry, String message) {
    assertThat(field(entry).lines(Problem.Severity.ERROR))
        .singleElement()
        .asString()
        .startsWith("t.yaml:1:")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pose.x: {kind: bit_exact}                 | false
          count: {kind: max_abs, threshold: .inf}   | false
          pose.x: {kind: max_abs, threshold: 1e-3}  | true
          ranges: {kind: max_abs, threshold: 1}     | true
          count: {kind: rmse, threshold: 1}         | true
          pose: {kind: max_rel, threshold: 1}       | true
          name: {kind: ignore}                      | true
          """)
  void validRulesSayWhetherCerulionWouldRefuseThem(String entry, boolean refusedThere) {
    assertThat(field(entry).isValid()).isTrue();
    assertThat(field(entry).lines(Problem.Severity.PORTABILITY)).hasSize(refusedThere ? 1 : 0);
  }

  @Test
  void listsOnlySoManyOfAHugeFilesProblems() {
    String text =
        IntStream.range(0, 5000).mapToObj(i -> "k" + i + ": 1\n").collect(Collectors.joining());
    assertThat(ToleranceFile.parse(text, "t", Map.of()).lines(Problem.Severity.ERROR))
        .hasSize(201)
        .contains("t: only the first 200 are listed");
  }

  @Test
  void everyProblemIsListedAtOnce() {
    ToleranceFile file =
        parse(
            """
            default_metric: {kind: ignore}
            topic: {}
            topics:
              /arm/stat: {}
              /raw: {metric: {kind: rmse, threshold: 1}}
              /fed: {fields: {x: {kind: rmse, threshold: 1}}}
              /raw: {}
            """);
    assertThat(file.lines(Problem.Severity.ERROR))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("t.yaml:1:1: `ignore` as the default"),
            line ->
                assertThat(line)
                    .startsWith("t.yaml:2:1: unknown key `topic` (did you mean `topics`?)"),
            line ->
                assertThat(line)
                    .startsWith("t.yaml:4:3: unknown topic `/arm/stat` (did you mean `/arm/state`"),
            line -> assertThat(line).startsWith("t.yaml:5:10: `/raw` has no fields (no schema)"),
            line -> assertThat(line).startsWith("t.yaml:6:19: `/fed` is an outside input"),
            line -> assertThat(line).startsWith("t.yaml:7:3: duplicate key"));
    assertThatThrownBy(file::requireValid)
        .satisfies(
            thrown -> assertThat(RepriseException.from(thrown).exitCode().code()).isEqualTo(4));
  }

  @Test
  void aTopicsMetricMustSuitEachTopLevelField() {
    String metric = "topics: {/arm/state: {metric: {kind: max_abs, threshold: 1}%s}}";
    assertThat(parse(metric.formatted("")).lines(Problem.Severity.ERROR))
        .singleElement()
        .asString()
        .contains("field `name`");
    TopicRules rules =
        parse(metric.formatted(", fields: {name: {kind: bit_exact}}"))
            .requireValid()
            .rules("/arm/state");
    assertThat(rules.ruleFor("pose.x").metric()).isEqualTo(ErrorSize.MAX_ABS);
    assertThat(rules.ruleFor("pose.valid")).isEqualTo(Rule.EXACT);
    assertThat(rules.ruleFor(DecodedFrame.TRAILING_BYTES)).isEqualTo(Rule.EXACT);
  }

  @Test
  void aFileWithNoEffectAndAnIdleGlobWarn() {
    assertThat(parse("").requireValid().warnings())
        .singleElement()
        .asString()
        .contains("no effect");
    assertThat(parse("topics: {'/leg/*': {metric: {kind: ignore}}}").requireValid().warnings())
        .singleElement()
        .asString()
        .contains("matches no");
  }

  @Test
  void theMostSpecificEntryWinsInAFileAsUsersTypeIt() {
    Tolerances tolerances =
        parse(
                """
                \uFEFF# Tuned on the test track.
                topics:
                  "/**":
                    fields:
                      angle: &loose {kind: max_abs, threshold: 1}
                      rate: *loose
                  /arm/*:
                    fields: {angle: {kind: max_abs, threshold: 1e-3}}  # encoder noise
                  /arm/speed:
                    fields: {angle: {kind: bit_exact}}
                """
                    .replace("\n", "\r\n"))
            .requireValid();
    assertThat(tolerances.rules("/arm/state").ruleFor("angle").bound()).isEqualTo(0.001);
    assertThat(tolerances.rules("/arm/speed").ruleFor("angle")).isEqualTo(Rule.EXACT);
    assertThat(tolerances.rules("/arm/speed").ruleFor("rate").bound()).isEqualTo(1);
  }

  @Property(seed = "61", tries = 200)
  void anyRuleAndNameReadBackAsWritten(
      @ForAll @net.jqwik.api.constraints.Positive int kind,
      @ForAll double bound,
      @ForAll String topic) {
    List<Metric> kinds =
        Metrics.KINDS.stream().filter(each -> !(each instanceof CompoundMetric)).toList();
    Metric metric = kinds.get(kind % kinds.size());
    net.jqwik.api.Assume.that(!topic.contains("*") && !topic.contains("?") && topic.length() < 100);
    Rule rule =
        new Rule(
            metric,
            metric.boundKey().isEmpty()
                ? 0
                : Math.abs(metric instanceof BoxIou ? bound % 1 : bound),
            metric.takesNonFinite());
    String yaml = "topics:\n  " + YamlText.key(topic) + ": {fields: {v: " + rule.yaml() + "}}";
    assertThat(
            ToleranceFile.parse(yaml, "t.yaml", Map.of(topic, type("float64[] v")))
                .requireValid()
                .rules(topic)
                .ruleFor("v"))
        .isEqualTo(rule);
  }
}
