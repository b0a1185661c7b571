package dev.reprise.engine.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.ros2.RosOverrides;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParamOverrideTest {
  @TempDir Path folder;

  private static Map<String, Object> params(String yaml, String... typed) {
    Graph graph =
        GraphReader.read(
            YamlNode.parse("nodes: [{id: brake, type: t, params: " + yaml + "}]", "g"), "g");
    return ParamOverride.apply(ParamOverride.parse(List.of(typed)), graph)
        .nodes()
        .getFirst()
        .params();
  }

  private static void assertRefused(String says, Runnable work) {
    String message =
        RepriseException.from(assertThrows(RuntimeException.class, work::run)).getMessage();
    assertTrue(message.contains(says), message);
  }

  @Test
  void nestedParametersGetDottedNames() {
    assertEquals(
        Map.of("pid.kp", 1L, "pid.limits", List.of(-1L, 1L), "goals.0.x", 2.5, "goals.1.x", 3L),
        params("{pid: {kp: 1, limits: [-1, 1]}, goals: [{x: 2.5}, {x: 3}]}"));
    assertRefused("`pid.kp` is given twice", () -> params("{pid.kp: 1, pid: {kp: 2}}"));
  }

  @Test
  void aValueIsTypedAsYamlTypesIt() {
    assertEquals(
        Map.of("a", 1L, "b", 0.5, "c", true, "d", "1", "e", List.of(1L, 2L), "f", "ws://x:1?a=b"),
        params(
            "{}",
            "brake.a=1",
            "brake.b:=.5",
            "/brake.c=true",
            "brake.d='1'",
            "brake.e=[1, 2]",
            "brake.f=ws://x:1?a=b"));
  }

  @Test
  void aMappingChangesItsKeysAndAListReplacesAll() {
    assertEquals(
        Map.of("pid.kp", 5L, "pid.ki", 2L, "goals.0.x", 7L),
        params(
            "{pid: {kp: 1, ki: 2}, goals: [{x: 1, y: 1}, {x: 2}]}",
            "brake.pid={kp: 5}",
            "brake.goals=[{x: 7}]"));
  }

  @Test
  void mistakesAreRefused() {
    assertRefused("did you mean `brake`", () -> params("{}", "brkae.a=1"));
    assertRefused("takes NODE.NAME=VALUE", () -> params("{}", "a=1"));
    assertRefused("no value", () -> params("{}", "brake.a="));
    assertRefused("read as YAML", () -> params("{}", "brake.a=[1"));
    assertRefused("set twice", () -> params("{}", "brake.a.b=1", "brake.a={b: 2}"));
  }

  @Test
  void aRos2NodeMustDeclareTheValue() {
    RosOverrides overrides = new RosOverrides(ParamOverride.parse(List.of("/arm/pid.gain=2.0")));
    overrides.requireTaken(Map.of("/arm/pid", Map.of("gain", 2.0)), value -> value);
    assertRefused(
        "had no effect",
        () -> overrides.requireTaken(Map.of("/arm/pid", Map.of("gain", 1.0)), value -> value));
    assertRefused(
        "did you mean `gains`",
        () -> overrides.requireTaken(Map.of("/arm/pid", Map.of("gains", 2.0)), value -> value));
    assertRefused(
        "The nodes are: pid",
        () -> overrides.requireTaken(Map.of("/pid", Map.of("gain", 2.0)), value -> value));
  }

  @Test
  void aWhatIfIsJudgedNamedAndNeverAccepted() throws IOException {
    Bench bench =
        new Bench(folder)
            .node(
                "a",
                "Output<Float64> out; double sum;",
                "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));"
                    + " sum = node.params().group(\"pid\").number(\"kp\"); for (var goal :"
                    + " node.params().groups(\"goals\")) { sum += goal.number(\"x\"); }",
                "out.publish(Float64.builder().data(sum));")
            .graph(
                "nodes:\n"
                    + Bench.entry("a", "")
                        .replace(
                            "type:", "params: {pid: {kp: 1}, goals: [{x: 2}, {x: 4}]}, type:"));
    bench.record();
    Function<String, Check> with =
        typed ->
            Check.of(
                bench.baseline(),
                CheckOptions.of(folder, null).withParams(ParamOverride.parse(List.of(typed))));

    CheckReport report = with.apply("a.goals.1.x=5").run(bench.control()).checkReport();

    assertEquals(ExitCode.DATA_DIVERGED, report.exitCode());
    assertEquals(List.of("node 'a': parameter goals.1.x: 4 -> 5"), report.remarks().changes());
    assertEquals(
        List.of("--param a.goals.1.x=5 was in force, so this is a what-if"),
        report.remarks().warnings());
    assertTrue(report.origin().commands().reproduce().endsWith("--param a.goals.1.x=5"));
    assertEquals("", report.origin().commands().accept());
    assertTrue(
        with.apply("a.pid.kd=5").run(bench.control()).error().contains("did you mean `pid.kp`"));
    assertRefused(
        "own parameters",
        () -> with.apply("a.pid.kp=2").accept(folder.resolve("new.mcap"), bench.control()));
  }
}
