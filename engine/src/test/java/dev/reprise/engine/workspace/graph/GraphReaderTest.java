package dev.reprise.engine.workspace.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphReaderTest {
  private static Graph read(String yaml) {
    return GraphReader.read(YamlNode.parse(yaml, "g.yaml"), "g");
  }

  @ParameterizedTest
  @CsvSource({"my-robot, my_robot", "my robot, my_robot", "a//2d, a/n2d", "größe, gr_e"})
  void aPrefixThatRosRefusesIsReadButCannotStartARun(
      String prefix, String suggested, @TempDir Path root) throws IOException {
    Bench bench = new Bench(root).graph("prefix: " + prefix + "\nnodes:\n" + Bench.entry("a", ""));
    assertThat(new Workspace(root).graph("g").producers())
        .containsOnlyKeys("/" + prefix + "/a/out");
    assertThatThrownBy(bench::record)
        .hasMessageContainingAll(
            "g.yaml:1:9", "not valid ROS names", "`prefix: " + suggested + "`");
  }

  @Test
  void resolvesTopicsAndSurvivesBeingRecorded() {
    Graph graph =
        read(
            """
            prefix: robot
            network: {mode: off}
            nodes:
              - {id: b, type: t, inputs: [{name: x, source: a/out}, {name: y, source: /scan}, {name: z, source: a/alt}]}
              - {id: a, type: t, outputs: [{name: out, schema: T}, {name: alt, schema: T, topic: /alt, history_size: 1}]}
            """);
    assertThat(graph.nodes().getFirst().inputs())
        .extracting(Graph.Input::topic)
        .containsExactly("/robot/a/out", "/scan", "/alt");
    assertThat(graph.outsideTopics()).containsExactly("/scan");
    assertThat(read(RecordedGraph.yaml(graph))).isEqualTo(graph);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nodes: [{id: a, type: t, ouputs: []}] | did you mean `outputs`",
        "nodes: [{id: a, type: t}, {id: a, type: t}] | already has the node `a`",
        "nodes: [{id: a, type: ../t}] | is not a name",
        "nodes: [] | has no nodes",
        "{encoding: ros, nodes: [{id: a, type: t}]} | must be `cerulion` or `cdr`",
        "nodes: [{id: a, type: t, params: {p: {q: null}}}] | parameter `p.q` must be",
        "nodes: [{id: a, type: t, outputs: [{name: out, schema: T}], inputs: [{name: i, source:"
            + " a/ou}]}] | did you mean `a/out`",
        "nodes: [{id: a, type: t, outputs: [{name: o, schema: T, topic: /t}, {name: p, schema: T,"
            + " topic: /t}]}] | multi_publisher_topics"
      })
  void mistakesAreNamedWithTheirPlace(String yaml, String problem) {
    assertThatThrownBy(() -> read(yaml))
        .hasMessageStartingWith("g.yaml:1:")
        .hasMessageContaining(problem);
  }

  @Test
  void everyPortMismatchIsListedAtOnce() {
    Graph graph =
        read(
            "nodes: [{id: a, type: t, outputs: [{name: out, schema: p/Wrong}], inputs: [{name:"
                + " scna, source: /s}]}]");
    Declaration declared =
        new Declaration(
            List.of(new Declaration.Input("scan", "p/T", "", 1, false, 0, false)),
            List.of(new Declaration.Output("out", "p/T", "")),
            new Declaration.Trigger(Declaration.Policy.PERIOD, 1, List.of(), 0));
    assertThatThrownBy(() -> Wiring.of(graph, Map.of("a", declared)))
        .hasMessageContainingAll(
            "but the graph says p/Wrong",
            "declares no input 'scna' (did you mean `scan`?)",
            "does not connect");
  }
}
