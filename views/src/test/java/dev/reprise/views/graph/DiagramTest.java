package dev.reprise.views.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.workspace.graph.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DiagramTest {
  @Test
  void leadsAnEdgePastTheCardsThatItSkips() {
    Diagram diagram = diagram(node("last", "/in", "/first"), node("first", "/in"));
    assertThat(diagram.cards())
        .extracting(Diagram.Card::node)
        .containsExactly(null, "first", "last");
    Diagram.Card skipped = diagram.cards().get(1);
    assertThat(diagram.edges())
        .filteredOn(edge -> edge.topic().equals("/in") && edge.reader().equals("last"))
        .singleElement()
        .matches(edge -> edge.points().get(1).getY() > skipped.topicY(1));
  }

  @Test
  void drawsFeedbackBackwards() {
    Diagram diagram = diagram(node("a", "/b"), node("b", "/a", "/b"));
    assertThat(diagram.edges()).hasSize(3).filteredOn(Diagram.Edge::backwards).hasSize(2);
  }

  private static Diagram diagram(Graph.Node... nodes) {
    return Diagram.of(new Graph("g", "", List.of(nodes)), Map.of());
  }

  private static Graph.Node node(String id, String... inputs) {
    return new Graph.Node(
        id,
        id,
        Arrays.stream(inputs).map(topic -> new Graph.Input(topic, topic)).toList(),
        List.of(new Graph.Output("out", "T", "/" + id)),
        Map.of());
  }
}
