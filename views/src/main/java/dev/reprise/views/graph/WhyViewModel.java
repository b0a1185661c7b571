package dev.reprise.views.graph;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Explains the selected frame or fire. It asks only the index, so it needs no other thread. */
final class WhyViewModel {
  /**
   * @param pick what choosing the line selects; null for a heading or a remark
   */
  record Line(String title, String detail, @Nullable Mark mark, @Nullable Pick pick) {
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
    inspection.selection().pickProperty().subscribe(_ -> explain());
  }

  ReadOnlyObjectProperty<List<Line>> linesProperty() {
    return lines.getReadOnlyProperty();
  }

  ReadOnlyObjectProperty<Boolean> walkableProperty() {
    return walkable.getReadOnlyProperty();
  }

  @Nullable Pick selected() {
    return inspection.selection().pick();
  }

  /** The chain stays on show while the selection is on one of its links. */
  void walkToCause() {
    Pick from = selected();
    if (from != null && walkable.get()) {
      chain = lineage.walk(from);
      inspection.selection().select(chain.links().getLast().frame());
      explain();
    }
  }

  void choose(Line line) {
    if (line.pick() != null) {
      inspection.selection().select(line.pick());
    }
  }

  private void explain() {
    Pick pick = selected();
    // The lanes change before the selection has moved over to them.
    if (pick == null || !inspection.lanes().contains(pick.lane())) {
      walkable.set(false);
      lines.set(List.of(Line.remark("Select a frame to see which fire wrote it, and from what.")));
      return;
    }
    if (chain.links().stream().noneMatch(link -> link.frame().equals(pick))) {
      chain = Lineage.Chain.NONE;
    }
    List<Line> all = new ArrayList<>();
    if (chain.links().isEmpty()) {
      all.add(line(pick, ""));
    } else {
      chain.links().forEach(link -> all.add(line(link.frame(), link.how())));
      all.add(Line.remark(chain.conclusion()));
    }
    Pick fire = lineage.fire(pick);
    if (fire == null) {
      all.add(
          Line.remark(
              inspection.lanes().stream().anyMatch(NodeLane.class::isInstance)
                  ? "No fire is known to have written this frame. Outside inputs have none."
                  : "The recording has no scheduler trace, so it does not say what wrote this"
                      + " frame."));
    } else {
      if (!fire.equals(pick)) {
        all.add(Line.heading("Written by"));
        all.add(line(fire, ""));
      }
      list(all, "From the inputs", lineage.reads(fire), "The trace has no reads for this fire.");
      if (fire.equals(pick)) {
        list(all, "It wrote", lineage.writes(fire), "No frame is known.");
      }
    }
    walkable.set(pick.lane() instanceof TopicLane && fire != null && Lineage.fails(pick));
    lines.set(List.copyOf(all));
  }

  private void list(List<Line> all, String heading, List<Lineage.Read> frames, String whenNone) {
    all.add(Line.heading(heading));
    frames.forEach(
        read -> all.add(line(read.frame(), read.held() ? "held from an earlier fire" : "")));
    if (frames.isEmpty()) {
      all.add(Line.remark(whenNone));
    }
  }

  private Line line(Pick pick, String note) {
    Mark mark = Lineage.mark(pick);
    String place =
        pick.lane() instanceof TopicLane
            ? "frame " + pick.index()
            : pick.lane().eventName()
                + " "
                + pick.index()
                + " · "
                + inspection.words().step
                + " "
                + Lineage.step(pick);
    return new Line(
        pick.lane().name(),
        Stream.of(
                pick.side() == Side.BASELINE ? place : inspection.nameOf(pick.side()) + " " + place,
                words(pick, mark),
                note)
            .filter(part -> !part.isEmpty())
            .collect(joining(" · ")),
        mark,
        pick);
  }

  private String words(Pick pick, @Nullable Mark mark) {
    if (mark == Mark.CAUSE && !lineage.knowsCauses()) {
      return Standing.DIFFERS.words();
    }
    if (mark != null) {
      return mark == Mark.TOLERATED
          ? Standing.TOLERATED.words()
          : mark.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
    if (inspection.verdict() == null || !(pick.lane() instanceof TopicLane topic)) {
      return "";
    }
    return Standing.ofTopic(topic.result()) == Standing.NOT_COMPARED
            || topic.partner(pick.side(), pick.index()) < 0
        ? Standing.NOT_COMPARED.words()
        : "matches";
  }
}
