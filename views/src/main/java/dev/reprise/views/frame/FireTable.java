package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.RateChange;
import dev.reprise.views.model.Wording;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a selected fire read, wrote and took, and its node's timing, in each run. */
public record FireTable(List<Side> sides, List<Row> rows) {
  /** The median of more fires than this is taken from evenly spread ones. */
  private static final int SAMPLES = 10_001;

  /**
   * @param target what choosing the cell selects, if anything
   */
  public record Cell(String text, @Nullable EventRef target) {}

  /**
   * @param name the topic or node that follows the label, or empty
   * @param cells one for each side; none for a heading
   */
  public record Row(String label, String name, List<Cell> cells) {}

  public static FireTable of(Inspection inspection, NodeLane node, EventRef selected) {
    List<Side> sides =
        Stream.of(Side.values()).filter(side -> inspection.run(side) != null).toList();
    Map<Side, EventRef> fires = new EnumMap<>(Side.class);
    sides.forEach(
        side -> inSameStep(node, selected, side).ifPresent(fire -> fires.put(side, fire)));
    FireTable table = new FireTable(sides, new ArrayList<>());
    table.rows.add(new Row("This " + node.eventName(), "", List.of()));
    table.add(
        "Time",
        side ->
            new Cell(
                fires.containsKey(side)
                    ? inspection.time(fires.get(side).timeNs())
                    : "none in this step",
                null));
    table.add(
        "Took",
        side ->
            new Cell(
                fires.containsKey(side)
                    ? took(requireNonNull(node.fires(side)), fires.get(side).index())
                    : "",
                null));
    table.addLinks(inspection, fires);
    table.rows.add(new Row("Node", node.name(), List.of()));
    table.add(
        "Count", side -> new Cell(Units.count(node.events(side).size(), node.eventName()), null));
    table.add(
        "Every", side -> new Cell(duration(RateChange.meanPeriodNs(node.events(side))), null));
    table.add("Took, median", side -> new Cell(median(node.fires(side)), null));
    table.add("Took, longest", side -> longest(inspection, node, side));
    return table;
  }

  public String text() {
    return rows.stream()
        .map(
            row ->
                Stream.concat(
                        Stream.of(Phrases.join(" ", row.label(), row.name())),
                        row.cells().stream().map(Cell::text))
                    .collect(joining("\t")))
        .collect(joining("\n"));
  }

  /** Leaves out a row of which nothing was recorded. */
  private void add(String label, Function<Side, Cell> cell) {
    add(label, "", cell);
  }

  private void add(String label, String name, Function<Side, Cell> cell) {
    List<Cell> cells = sides.stream().map(cell).toList();
    if (cells.stream().anyMatch(one -> !one.text().isEmpty())) {
      rows.add(new Row(label, name, cells));
    }
  }

  private void addLinks(Inspection inspection, Map<Side, EventRef> fires) {
    record Port(String verb, String topic) {}
    Map<Port, Map<Side, Cell>> byPort = new LinkedHashMap<>();
    fires.forEach(
        (side, fire) -> {
          for (FrameLink link : FrameLink.of(inspection, fire)) {
            byPort
                .computeIfAbsent(
                    new Port(link.written() ? "Wrote" : "Read", link.frame().lane().name()),
                    _ -> new EnumMap<>(Side.class))
                .merge(
                    side,
                    cell(inspection, link),
                    (first, next) -> new Cell(first.text() + ", " + next.text(), first.target()));
          }
        });
    byPort.forEach(
        (port, cells) ->
            add(
                port.verb(),
                port.topic(),
                side ->
                    cells.getOrDefault(
                        side, new Cell(fires.containsKey(side) ? "nothing" : "", null))));
  }

  private static Cell cell(Inspection inspection, FrameLink link) {
    Mark mark = link.frame().mark();
    return new Cell(
        Phrases.join(
            " · ",
            "frame " + link.frame().index(),
            link.held() ? "held" : "",
            mark == null ? "" : inspection.nameOf(mark)),
        link.frame());
  }

  /** A node can fire several times in a step, and the nth goes with the nth. */
  private static Optional<EventRef> inSameStep(NodeLane node, EventRef selected, Side side) {
    NodeFires own = requireNonNull(node.fires(selected.side()));
    NodeFires fires = node.fires(side);
    long step = own.step(selected.index());
    return fires == null
        ? Optional.empty()
        : Optional.ofNullable(
                EventRef.at(
                    node,
                    side,
                    (long) fires.firstFromStep(step) + selected.index() - own.firstFromStep(step)))
            .filter(fire -> fires.step(fire.index()) == step);
  }

  private static String took(NodeFires fires, int index) {
    return Phrases.join(
        " · ",
        duration(fires.durationNs(index)),
        fires.discarded(index) ? "outputs discarded" : "");
  }

  private static String median(@Nullable NodeFires fires) {
    if (fires == null || fires.size() == 0) {
      return "";
    }
    int samples = Math.min(SAMPLES, fires.size());
    return duration(
        IntStream.range(0, samples)
            .mapToLong(sample -> fires.durationNs((int) ((long) sample * fires.size() / samples)))
            .sorted()
            .toArray()[samples / 2]);
  }

  private static Cell longest(Inspection inspection, NodeLane node, Side side) {
    NodeFires fires = node.fires(side);
    EventRef fire = fires == null ? null : EventRef.at(node, side, fires.longest());
    return fires == null || fire == null
        ? new Cell("", null)
        : new Cell(
            duration(fires.durationNs(fire.index())) + " at " + inspection.time(fire.timeNs()),
            fire);
  }

  /** A trace has 0 where nothing was measured. */
  private static String duration(long nanoseconds) {
    return nanoseconds == 0 ? "" : Wording.duration(nanoseconds);
  }
}
