package dev.reprise.views.graph;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.SharedSelection;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** The recorded graph under the present verdict. */
public final class GraphViewModel {
  /**
   * A diagram and the status of each of its nodes and topics.
   *
   * @param places for each node in words, its rank where there are several, and otherwise its level
   */
  record Picture(
      Diagram diagram,
      Map<String, GraphStatus> nodes,
      Map<String, GraphStatus> topics,
      Map<String, String> places) {
    GraphStatus ofNode(String id) {
      return nodes.getOrDefault(id, GraphStatus.NOT_JUDGED);
    }

    GraphStatus ofTopic(String name) {
      return topics.getOrDefault(name, GraphStatus.NOT_JUDGED);
    }
  }

  private static final Picture NONE = new Picture(Diagram.EMPTY, Map.of(), Map.of(), Map.of());

  private final Inspection inspection;
  private final WhyViewModel why;
  private final ReadOnlyObjectWrapper<Picture> picture = new ReadOnlyObjectWrapper<>(NONE);
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");

  public GraphViewModel(Inspection inspection) {
    this.inspection = inspection;
    why = new WhyViewModel(inspection);
    inspection.lanesProperty().subscribe(_ -> draw());
  }

  WhyViewModel why() {
    return why;
  }

  SharedSelection selection() {
    return inspection.selection();
  }

  ReadOnlyObjectProperty<Picture> pictureProperty() {
    return picture.getReadOnlyProperty();
  }

  ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  void selectNode(String id) {
    select(new Lineage(inspection).node(id), id + " never fired.");
  }

  void selectTopic(String name) {
    select(new Lineage(inspection).topic(name), name + " has no frames.");
  }

  /** A line for each node and topic, for the clipboard. */
  String text() {
    Picture shown = picture.get();
    List<String> lines = new ArrayList<>();
    for (Diagram.Card card : shown.diagram().cards()) {
      lines.add(
          card.node() == null ? "outside" : card.node() + " " + shown.ofNode(card.node()).words());
      for (String topic : card.topics()) {
        String readers =
            shown.diagram().edges().stream()
                .filter(edge -> edge.topic().equals(topic))
                .map(Diagram.Edge::reader)
                .distinct()
                .collect(joining(", "));
        lines.add(
            ("  " + topic + " " + shown.ofTopic(topic).words()).stripTrailing()
                + (readers.isEmpty() ? "" : " -> " + readers));
      }
    }
    return lines.stream().map(String::stripTrailing).map(Printable::line).collect(joining("\n"));
  }

  private void select(@Nullable Lane lane, String whenEmpty) {
    EventRef from = inspection.selection().event();

    EventRef to = lane == null ? null : EventRef.near(lane, from);
    remark.set(to == null ? Printable.line(whenEmpty) : "");
    if (to != null && (from == null || !from.lane().isSameAs(to.lane()))) {
      inspection.selection().select(to);
    }
  }

  private void draw() {
    IndexedRecording baseline = inspection.baseline();
    List<FrameIndex> runs =
        Stream.concat(
                Stream.ofNullable(baseline),
                Stream.ofNullable(inspection.candidate()).map(Candidate::run))
            .map(IndexedRecording::index)
            .toList();
    List<Graph> graphs = runs.stream().flatMap(run -> run.graph().stream()).toList();
    if (graphs.isEmpty()) {
      remark.set(
          baseline == null
              ? "No recording is open."
              : "The recording holds no readable graph. Those made by reprise graph run --record"
                  + " do.");
      picture.set(NONE);
      return;
    }
    // A node that was added since the recording is shown too, since it may be the one that failed.
    Map<String, Graph.Node> nodes = new LinkedHashMap<>();
    graphs.forEach(graph -> graph.nodes().forEach(node -> nodes.putIfAbsent(node.id(), node)));
    Map<String, String> places = new HashMap<>();
    for (String id : graphs.getFirst().ros2Entries()) {
      if (nodes.putIfAbsent(id, new Graph.Node(id, "", List.of(), List.of(), Map.of())) == null) {
        places.put(id, "ROS 2");
      }
    }
    Graph graph = graphs.getFirst().withNodes(List.copyOf(nodes.values()));
    Map<String, Integer> levels = new HashMap<>(graph.levelAssignments());
    for (FrameIndex run : runs.reversed()) {
      levels.putAll(run.levels());
      run.levels().forEach((id, level) -> places.put(id, "level " + level));
      if (run.names().ranks().size() > 1) {
        run.nodes().forEach((id, fires) -> places.put(id, "rank " + fires.rank()));
      }
    }
    Diagram diagram = Diagram.of(graph, levels);
    Verdict verdict = inspection.verdict();
    remark.set("");
    picture.set(
        verdict == null
            ? new Picture(diagram, Map.of(), Map.of(), places)
            : judged(diagram, verdict, places));
  }

  private Picture judged(Diagram diagram, Verdict verdict, Map<String, String> places) {
    Lineage lanes = new Lineage(inspection);
    Map<String, GraphStatus> nodes = new HashMap<>();
    Map<String, GraphStatus> topics = new HashMap<>();
    for (Diagram.Card card : diagram.cards()) {
      GraphStatus worst = GraphStatus.NOT_COMPARED;
      for (String topic : card.topics()) {
        TopicLane lane = lanes.topic(topic);
        TopicResult result = lane == null ? null : lane.result();
        GraphStatus status = GraphStatus.ofTopic(result);
        if (status == GraphStatus.CAUSE && !lanes.knowsCauses()) {
          status = GraphStatus.DIFFERS;
        }
        topics.put(topic, status);
        boolean isShared =
            diagram.cards().stream().filter(other -> other.topics().contains(topic)).count() > 1;
        worst =
            Collections.min(
                List.of(
                    worst,
                    isShared && lanes.knowsCauses()
                        ? GraphStatus.ofWriter(result, card.node())
                        : status));
      }
      if (card.node() != null) {
        NodeLane lane = lanes.node(card.node());
        nodes.put(
            card.node(),
            lane != null && lane.faultStep().isPresent() ? GraphStatus.SCHEDULE : worst);
      }
    }
    verdict
        .subject()
        .nodeFailures()
        .forEach(failure -> nodes.put(failure.nodeId(), GraphStatus.FAILED));
    return new Picture(diagram, nodes, topics, places);
  }
}
