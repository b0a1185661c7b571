package dev.reprise.views.plot;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A chart's values at the cursor, in words. */
record Readout(PlotViewModel model, Chart chart) {
  /** The frame or element, and for a single line also its values. */
  String summary() {
    List<Line> lines = chart.lines();
    EventRef event = lines.isEmpty() ? null : model.cursor().current(lines.getFirst().field());
    if (event == null) {
      return "";
    }
    boolean oneTopic = lines.stream().map(line -> line.field().topic()).distinct().count() == 1;
    StringJoiner parts = new StringJoiner(" · ");
    if (oneTopic) {
      parts.add("frame " + event.index());
    }
    if (chart.isOverIndex() && chart.element() >= 0) {
      parts.add("[" + chart.element() + "]");
    }
    if (lines.size() == 1) {
      Line line = lines.getFirst();
      Map<Side, Integer> indexes = model.cursor().samples(chart, line);
      texts(line, indexes)
          .forEach(
              (side, text) ->
                  parts.add(
                      (model.showsTwoRuns() ? Inspection.nameOf(side) : "value") + " " + text));
      int index = indexes.getOrDefault(Side.BASELINE, -1);
      if (line.curves().partner(index) >= 0) {
        parts.add("difference " + line.curves().difference().roundedText(index));
      }
    }
    return Phrases.join(" · ", parts.toString(), chart.remark());
  }

  /** Such as "x 0.25", or "x 0.25 → 0.3" where the runs differ. */
  String of(Line line) {
    return Phrases.join(
        "  ",
        chart.nameOf(line),
        texts(line, model.cursor().samples(chart, line)).values().stream()
            .distinct()
            .collect(Collectors.joining(" → ")));
  }

  /** All of it, to be copied or read aloud. */
  String whole() {
    return Stream.concat(
            Stream.of(chart.title(), summary()),
            chart.lines().size() > 1 ? chart.shownLines().stream().map(this::of) : Stream.empty())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" · "));
  }

  /** Short, but with the digits that tell the runs apart. */
  private static Map<Side, String> texts(Line line, Map<Side, Integer> indexes) {
    Map<Side, String> texts = new EnumMap<>(Side.class);
    indexes.forEach((side, index) -> texts.put(side, line.curves().of(side).text(index)));
    List<String> exact = List.copyOf(texts.values());
    texts.replaceAll(
        (side, text) ->
            exact.getFirst().equals(exact.getLast())
                ? line.curves().of(side).shortText(requireNonNull(indexes.get(side)))
                : Decimals.apartFrom(text, exact.get(side == Side.BASELINE ? 1 : 0)));
    return texts;
  }
}
