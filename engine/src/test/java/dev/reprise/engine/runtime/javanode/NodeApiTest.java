package dev.reprise.engine.runtime.javanode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeApiTest {
  private static final String PERIODIC =
      "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));";

  @TempDir Path root;

  private Bench single() throws IOException {
    return new Bench(root).graph("nodes:\n" + Bench.entry("a", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cerulion", "cdr"})
  void everyKindOfFieldSurvivesTheTripBetweenNodes(String encoding) throws IOException {
    String build =
        """
        demo.msg.All.builder().on(true).small(-3).big(4_000_000_000L).class_("x").raw((byte) 200).shorts(1, -2).flags(true, false)
            .names("a", "").header(h -> h.frameId("f").stamp(builtin_interfaces.msg.Time.ofNanos(1_500_000_000L)))
            .points(geometry_msgs.msg.Point.builder().x(demo.msg.All.LIMIT).build()).build()
        """;
    Bench bench =
        new Bench(root)
            .write(
                "schemas/demo/msg/All.msg",
                """
                float64 LIMIT=2.5
                bool on
                int8 small
                uint32 big
                string class
                uint8[] raw
                int16[] shorts
                bool[] flags
                string[] names
                float32[2] pair [1.5, 2]
                std_msgs/Header header
                geometry_msgs/Point[] points
                geometry_msgs/Quaternion turn
                """)
            .node(
                "a",
                "Output<demo.msg.All> out;",
                PERIODIC.replace("Float64", "demo.msg.All"),
                "out.publish(" + build + ");")
            .node(
                "b",
                "Input<demo.msg.All> in; Output<Float64> out;",
                "in = node.input(\"in\", demo.msg.All.class); out = node.output(\"out\","
                    + " Float64.class); node.trigger(Trigger.on(in));",
                "System.out.println(in.get()); out.publish(Float64.builder().data(in.get().equals("
                    + build
                    + ") ? in.get().raw().get(0) : -1));")
            .graph(
                "encoding: "
                    + encoding
                    + "\nnodes:\n"
                    + Bench.entry("a", "").replace("std_msgs/Float64", "demo/All")
                    + Bench.entry("b", "a/out"));
    assertThat(bench.record().failure()).isNull();
    assertThat(bench.cat("/g/b/out")).startsWith("0.010000000 {data: 200}");
    assertThat(bench.log)
        .contains(
            "[b] All[on=true, small=-3, big=4000000000, class_=x, raw=[200], shorts=[1, -2],"
                + " flags=[true, false], names=[a, ], pair=[1.5, 2.0],"
                + " header=Header[stamp=Time[sec=1, nanosec=500000000], frameId=f],"
                + " points=[Point[x=2.5, y=0.0, z=0.0]], turn=Quaternion[x=0.0, y=0.0, z=0.0,"
                + " w=1.0]]");
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void everyBuiltInTypeCompiles() throws IOException {
    String uses =
        TypeCatalog.builtIn().names().stream()
            .map(name -> name.replace("/", ".msg.") + ".builder().build().hashCode();")
            .collect(joining());
    assertThat(single().node("a", "Output<Float64> out;", PERIODIC + uses, "").record().failure())
        .isNull();
  }

  @Test
  void aViewDiesWithItsTickAndACopyDoesNot() throws IOException {
    Bench bench =
        new Bench(root)
            .source("a", "1")
            .node(
                "b",
                "Input<Float64> in; Float64 view, copy;",
                "in = node.input(\"in\", Float64.class); node.output(\"out\", Float64.class);"
                    + " node.trigger(Trigger.on(in));",
                "if (view == null) { view = in.get(); copy = view.copy(); } copy.data(); if"
                    + " (tick.step() == 3) view.data();")
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"));
    NodeFailure failure = bench.record().failure();
    assertThat(failure.step()).isEqualTo(3);
    assertThat(failure.reason()).contains("call copy()");
    assertThat(failure.stackTrace()).contains("N.tick(N.java:").doesNotContain("dev.reprise");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Class.forName(\"com.fasterxml.jackson.databind.ObjectMapper\"); | ClassNotFoundException",
        "Class.forName(\"dev.reprise.engine.runtime.host.NodeHost\"); | ClassNotFoundException",
        "System.exit(0); | called System.exit(0)",
        "Runtime.class.getMethod(\"halt\", int.class).invoke(Runtime.getRuntime(), 0); | ended with"
            + " status 0",
        "Thread t = new Thread(() -> out.publish(Float64.builder())); t.start(); t.join(); | only"
            + " inside tick()",
        "tick(tick); | StackOverflowError"
      })
  void aNodeThatMisbehavesFailsByName(String statement, String reason) throws IOException {
    NodeFailure failure =
        single().node("a", "Output<Float64> out;", PERIODIC, statement).record().failure();
    assertThat(failure.nodeId()).isEqualTo("a");
    assertThat(failure.step()).isZero();
    assertThat(failure.reason()).contains(reason);
  }

  @Test
  void parametersAreTypedAndAMisspeltOneIsRefused() throws IOException {
    Bench bench =
        single()
            .node(
                "a",
                "Output<Float64> out; double gain;",
                PERIODIC
                    + "gain = node.params().number(\"gain\", 1) *"
                    + " node.params().numbers(\"weights\")[1];",
                "out.publish(Float64.builder().data(gain));");
    Function<String, String> withParams =
        params ->
            "nodes:\n" + Bench.entry("a", "").replace("type: a", "type: a, params: " + params);
    bench.graph(withParams.apply("{gian: 2, weights: [1, 2]}"));
    assertThatThrownBy(bench::record)
        .hasMessageContaining("has no parameter `gian` (did you mean `gain`?)");
    bench.graph(withParams.apply("{gain: fast, weights: [1, 2]}"));
    assertThatThrownBy(bench::record)
        .hasMessage("node 'a' needs `gain` to be a number, but is given the text `fast`");
    bench.graph(withParams.apply("{gain: 1e-3, weights: [1, 2]}"));
    bench.record();
    assertThat(bench.cat("/g/a/out")).startsWith("0.010000000 {data: 0.002}");
    assertThat(bench.verify().subject().changes()).isEmpty();
  }

  @Test
  void externalSignalsAreReplayedWithoutTheirSource() throws IOException {
    String constructor =
        "out = node.output(\"out\", Float64.class); node.trigger(Trigger.external(signal -> { %s"
            + " }));";
    String tick = "out.publish(Float64.builder().data(tick.timeNs()));";
    Bench bench =
        single()
            .node(
                "a",
                "Output<Float64> out;",
                constructor.formatted("while (true) { signal.run(); Thread.sleep(5); }"),
                tick);
    assertThat(bench.run(false, null, TimeUnit.SECONDS.toNanos(1)).frames()).isPositive();
    bench.node("a", "Output<Float64> out;", constructor.formatted("throw new Exception();"), tick);
    assertThat(bench.verify().passed()).isTrue();
  }

  @Test
  void aNodeCanComeFromATeamsJarsWithTheirDependencies() throws Exception {
    Bench bench =
        single()
            .write(
                "team/Helper.java",
                "package lib; public class Helper { public static double value() { return 42; } }")
            .write(
                "team/N.java",
                "package team;"
                    + Bench.source(
                        "Output<Float64> out;",
                        PERIODIC,
                        "out.publish(Float64.builder().data(lib.Helper.value()));"))
            .write("nodes/a/node.yaml", "class: team.N\nclasspath: [../../team/*.jar]\n");
    new NodeBuilder(new Workspace(root), bench.log::add).build(List.of());
    compileAndPack();
    bench.record();
    assertThat(bench.cat("/g/a/out")).startsWith("0.010000000 {data: 42}");

    bench.write(
        "team/Helper.java",
        "package lib; public class Helper { public static double value() { return 43; } }");
    compileAndPack();
    assertThat(bench.verify().subject().changes())
        .map(Change::describe)
        .containsExactly("node 'a': its code changed in team/lib.jar");
  }

  private void compileAndPack() {
    Path team = root.resolve("team");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-d",
                    team.toString(),
                    "-proc:none",
                    "-sourcepath",
                    root.resolve(".reprise/messages").toString(),
                    team.resolve("N.java").toString(),
                    team.resolve("Helper.java").toString()))
        .isZero();
    for (String part : List.of("team", "lib")) {
      assertThat(
              java.util.spi.ToolProvider.findFirst("jar")
                  .orElseThrow()
                  .run(
                      System.out,
                      System.err,
                      "cf",
                      team.resolve(part + ".jar").toString(),
                      "-C",
                      team.toString(),
                      part))
          .isZero();
    }
  }
}
