package dev.reprise.views.graph;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Explains the selected frame or fire. It asks only the index, so it needs no other thread. */
final class WhyViewModel {
  /**
   * @param event what choosing the line selects; null for a heading or a remark
   */
  record Line(String title, String detail, @Nullable Mark mark, @Nullable EventRef event) {
    static Line heading(String title) {
      return new Line(title, "", null, null);
    }

    static Line remark(String words) {
      return new Line("", words, null, null);
    }

    String text() {
      return Printable.line(
          title.isEmpty() || detail.isEmpty() ? title + detail : title + ": " + detail);
    }
  }

  private final Inspection inspection;
  private final ReadOnlyObjectWrapper<List<Line>> lines = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Boolean> walkable = new ReadOnlyObjectWrapper<>(false);
  private Lineage lineage;
  private Lineage.Chain chain = Lineage.Chain.NONE;

  WhyViewModel(Inspection inspection) {
    this.inspection = inspection;
    lineage = new Lineage(inspection);
    inspection
        .lanesProperty()
        .addListener(
            (_, _, _) -> {
              lineage = new Lineage(inspection);
              chain = Lineage.Chain.NONE;
              explain();
            });
    inspection.selection().eventProperty().subscribe(_ -> explain());
  }

  ReadOnlyObjectProperty<List<Line>> linesProperty() {
    return lines.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Boolean> walkableProperty() {
    return walkable.getReadOnlyProperty();
  }

  @Nullable EventRef selected() {
    return inspection.selection().event();
  }

  /** The chain stays visible while the selection is on one of its links. */
  void walkToCause() {
    EventRef from = selected();
    if (from != null && walkable.get()) {
      chain = lineage.walk(from);
      inspection.selection().select(chain.links().getLast().frame());
      explain();
    }
  }

  void choose(Line line) {
    if (line.event() != null) {
      inspection.selection().select(line.event());
    }
  }

  private void explain() {
    EventRef event = selected();
    // The lanes change before the selection has moved over to them.
    if (event == null || !inspection.lanes().contains(event.lane())) {
      walkable.set(false);
      lines.set(List.of(Line.remark("Select a frame to see which fire wrote it, and from what.")));
      return;
    }
    if (chain.links().stream().noneMatch(link -> link.frame().equals(event))) {
      chain = Lineage.Chain.NONE;
    }
    List<Line> all = new ArrayList<>();
    if (chain.links().isEmpty()) {
      all.add(line(event, ""));
    } else {
      chain.links().forEach(link -> all.add(line(link.frame(), link.how())));
      all.add(Line.remark(chain.conclusion()));
    }
    EventRef fire = lineage.fire(event);
    if (fire == null) {
      all.add(
          Line.remark(
              inspection.lanes().stream().anyMatch(NodeLane.class::isInstance)
                  ? "No fire is known to have written this frame. Outside inputs have none."
                  : "The recording has no scheduler trace, so it does not say what wrote this"
                      + " frame."));
    } else {
      if (!fire.equals(event)) {
        all.add(Line.heading("Written by"));
        all.add(line(fire, ""));
      }
      list(all, "From the inputs", lineage.reads(fire), "The trace has no reads for this fire.");
      if (fire.equals(event)) {
        list(all, "It wrote", lineage.writes(fire), "No frame is known.");
      }
    }
    walkable.set(event.lane() instanceof TopicLane && fire != null && Lineage.fails(event));
    lines.set(List.copyOf(all));
  }

  private void list(List<Line> all, String heading, List<FrameLink> frames, String whenNone) {
    all.add(Line.heading(heading));
    frames.forEach(
        read -> all.add(line(read.frame(), read.held() ? "held from an earlier fire" : "")));
    if (frames.isEmpty()) {
      all.add(Line.remark(whenNone));
    }
  }

  private Line line(EventRef event, String note) {
    Mark mark = Lineage.mark(event);
    String place =
        event.lane() instanceof TopicLane
            ? "frame " + event.index()
            : event.lane().eventName() + " " + event.index() + " · step " + Lineage.step(event);
    return new Line(
        event.lane().name(),
        Phrases.join(
            " · ",
            event.side() == Side.BASELINE ? place : Inspection.nameOf(event.side()) + " " + place,
            words(event, mark),
            note),
        mark,
        event);
  }

  private String words(EventRef event, @Nullable Mark mark) {
    if (mark == Mark.CAUSE && !lineage.knowsCauses()) {
      return GraphStatus.DIFFERS.words();
    }
    if (mark != null) {
      return inspection.nameOf(mark);
    }
    if (inspection.verdict() == null || !(event.lane() instanceof TopicLane topic)) {
      return "";
    }
    return GraphStatus.ofTopic(topic.result()) == GraphStatus.NOT_COMPARED
            || topic.partner(event.side(), event.index()) < 0
        ? GraphStatus.NOT_COMPARED.words()
        : "matches";
  }
}
