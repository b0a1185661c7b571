package dev.reprise.engine.compare.tolerance;

import static dev.reprise.engine.testing.RobotData.CLOUD;
import static dev.reprise.engine.testing.RobotData.GRID;
import static dev.reprise.engine.testing.RobotData.IMAGE;
import static dev.reprise.engine.testing.RobotData.POSE;
import static dev.reprise.engine.testing.RobotData.STAMPED;
import static dev.reprise.engine.testing.RobotData.cloud;
import static dev.reprise.engine.testing.RobotData.floats;
import static dev.reprise.engine.testing.RobotData.frame;
import static dev.reprise.engine.testing.RobotData.grey;
import static dev.reprise.engine.testing.RobotData.grid;
import static dev.reprise.engine.testing.RobotData.image;
import static dev.reprise.engine.testing.RobotData.planar;
import static dev.reprise.engine.testing.RobotData.points;
import static dev.reprise.engine.testing.RobotData.poses;
import static dev.reprise.engine.testing.RobotData.stamp;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.metric.Metrics;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Setting;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.schema.FieldType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's first table and the published schema say what the product does. */
class ToleranceManualTest {
  private static final Path DOCS = Path.of(System.getProperty("reprise.root"), "docs");
  private static final Pattern ROW = Pattern.compile("\\| ([^|`]+) \\| `([^`]+)` \\|.*");

  private record Runs(
      String type, List<Object[]> baseline, List<Object[]> good, List<Object[]> bad) {}

  @TempDir Path root;

  static Stream<MatchResult> rows() throws IOException {
    return Files.readAllLines(DOCS.resolve("tolerances.md")).stream()
        .dropWhile(line -> !line.startsWith("|"))
        .skip(2)
        .takeWhile(line -> line.startsWith("|"))
        .map(line -> ROW.matcher(line).results().findFirst().orElseThrow());
  }

  private static Runs runs(String data) {
    IntFunction<List<Object[]>> wall = column -> grid(20, (x, _) -> x == column ? 100 : 0);
    return switch (data) {
      case "A number" -> new Runs("float64 speed", frame(100.0), frame(100.005), frame(100.5));
      case "A stamp or duration" ->
          new Runs(
              "Head header\n--- Head\n" + STAMPED,
              frame((Object) stamp(5, 0).getFirst()),
              frame((Object) stamp(4, 999_900_000).getFirst()),
              frame((Object) stamp(65, 0).getFirst()));
      case "A list of objects" ->
          new Runs(
              "Item[] objects\n--- Item\nint32 id\nfloat64 x",
              frame(List.of(new Object[] {1, 1.0}, new Object[] {2, 5.0})),
              frame(List.of(new Object[] {2, 5.0}, new Object[] {1, 1.0})),
              frame(List.of(new Object[] {2, 1.0}, new Object[] {1, 5.0})));
      case "An angle" -> new Runs("float64 theta", frame(3.141), frame(-3.141), frame(3.0));
      case "A pose, frame by frame" ->
          new Runs(
              POSE,
              poses(1, _ -> planar(0, 0, 3.141)),
              poses(1, _ -> planar(0.001, 0, -3.141)),
              poses(1, _ -> planar(0, 0, 1.6)));
      case "A pose, over the whole run" ->
          new Runs(
              POSE,
              poses(99, i -> planar(i, 0, 0)),
              poses(99, i -> planar(i, i == 9 ? 0.2 : 0, 0.001)),
              poses(99, i -> planar(i, 0.2, 0)));
      case "A pose that may drift" ->
          new Runs(
              POSE,
              poses(99, i -> planar(i, 0, 0)),
              poses(99, i -> planar(i * 1.01, 0, 0)),
              poses(99, i -> planar(i * 1.1, 0, 0)));
      case "A laser scan" ->
          new Runs(
              "float32[] ranges",
              frame((Object) new float[] {1, Float.NaN}),
              frame((Object) new float[] {1.005f, Float.NaN}),
              frame((Object) new float[] {1, 2}));
      case "A cloud that keeps its order" ->
          new Runs(
              CLOUD, cloud(points(1, 2, 3)), cloud(points(1.001f, 2, 3)), cloud(points(4, 8, 12)));
      case "A cloud in any order" ->
          new Runs(
              CLOUD,
              cloud(points(1, 2, 3, 4, 5, 6)),
              cloud(points(4, 5, 6.01f, 1, 2, 3)),
              cloud(points(1, 2, 3)));
      case "A camera image" ->
          new Runs(
              IMAGE,
              image(40, 40, "mono8", grey(40, 40, (x, y) -> x + y + 50)),
              image(40, 40, "mono8", grey(40, 40, (x, y) -> x + y + 51)),
              image(
                  40,
                  40,
                  "mono8",
                  grey(40, 40, (x, y) -> x / 8 == 2 && y / 8 == 2 ? 255 : x + y + 50)));
      case "A depth image" ->
          new Runs(
              IMAGE,
              image(2, 1, "32FC1", floats(1.5f, Float.NaN)),
              image(2, 1, "32FC1", floats(1.501f, Float.NaN)),
              image(2, 1, "32FC1", floats(3, Float.NaN)));
      case "An occupancy grid" -> new Runs(GRID, wall.apply(5), wall.apply(6), wall.apply(15));
      case "Boxes in an image" ->
          new Runs(
              "float64[] boxes",
              frame((Object) new double[] {0, 0, 9, 9}),
              frame((Object) new double[] {1, 0, 9, 9}),
              frame((Object) new double[] {7, 0, 9, 9}));
      default -> throw new AssertionError("no runs for the row: " + data);
    };
  }

  @ParameterizedTest
  @MethodSource("rows")
  void eachExamplePassesNoiseAndFailsARealChange(MatchResult row) throws IOException {
    Runs runs = runs(row.group(1));
    String file = "topics:\n  /t:\n    " + row.group(2);
    assertThat(new TwoRuns(root, runs.type(), runs.baseline(), runs.good()).judge(file).exitCode())
        .as(file)
        .isEqualTo(ExitCode.PASS);
    assertThat(new TwoRuns(root, runs.type(), runs.baseline(), runs.bad()).judge(file).exitCode())
        .as(file)
        .isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void everyMetricIsListedAndDescribed() throws IOException {
    assertThat(Metrics.KINDS)
        .map(metric -> (Object) metric.getClass())
        .containsAll(implementations(Metric.class).toList());
    String manual = Files.readString(DOCS.resolve("tolerances.md"));
    for (Metric metric : Metrics.KINDS) {
      assertThat(manual).contains("| `" + metric.spelling() + "` |");
      metric.settings().forEach(setting -> assertThat(manual).contains("`" + setting.key()));
    }
  }

  @Test
  void theSchemaAcceptsTheRulesThatTheParserDoes() throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonSchema schema =
        JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
            .getSchema(json.readTree(DOCS.resolve("tolerance.schema.json").toFile()));
    Map<String, TopicType> anyField =
        Map.of(
            "/t",
            new TopicType(List.of(new FieldTree("", new FieldType.Untyped(), true)), "", false));
    List<Object> values = new ArrayList<>(List.of(-1, 0, 0.5, 1, 2, 201, 256, "match", "other"));
    List<String> allKeys =
        Metrics.KINDS.stream().flatMap(ToleranceManualTest::keys).distinct().toList();
    Random random = new Random(18);
    for (Metric metric : Metrics.KINDS) {
      int accepted = 0;
      for (int attempt = 0; attempt < 200; attempt++) {
        Map<String, Object> rule = new LinkedHashMap<>(Map.of("kind", metric.spelling()));
        metric.boundKey().filter(_ -> random.nextInt(4) > 0).ifPresent(key -> rule.put(key, 1));
        for (Setting setting : metric.settings()) {
          if (random.nextBoolean()) {
            rule.put(
                setting.key(),
                setting instanceof Setting.Choice choice
                    ? pick(choice.words(), random)
                    : pick(List.of(0, 0.5, 1), random));
          }
        }
        if (random.nextInt(3) > 0) {
          rule.put(
              pick(random.nextInt(4) == 0 ? allKeys : keys(metric).toList(), random),
              pick(values, random));
        }
        JsonNode file =
            json.valueToTree(Map.of("topics", Map.of("/t", Map.of("fields", Map.of("v", rule)))));
        ToleranceFile parsed = ToleranceFile.parse(file.toString(), "t.yaml", anyField);
        assertThat(schema.validate(file).isEmpty())
            .as("%s %s", rule, parsed.problems())
            .isEqualTo(parsed.isValid());
        if (parsed.isValid()) {
          accepted++;
          Rule read = parsed.requireValid().rules("/t").ruleFor("v");
          assertThat(
                  ToleranceFile.parse(
                          "topics: {/t: {fields: {v: " + read.yaml() + "}}}", "t.yaml", anyField)
                      .requireValid()
                      .rules("/t")
                      .ruleFor("v"))
              .isEqualTo(read);
        }
      }
      assertThat(accepted).as(metric.spelling()).isBetween(1, 199);
    }
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Stream<String> keys(Metric metric) {
    return Stream.of(
            Stream.of("non_finite"),
            metric.boundKey().stream(),
            metric.settings().stream().map(Setting::key))
        .flatMap(keys -> keys);
  }

  private static Stream<Class<?>> implementations(Class<?> type) {
    return type.isInterface()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(ToleranceManualTest::implementations)
        : Stream.of(type);
  }
}
