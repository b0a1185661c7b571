package dev.reprise.views.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.text.CsvWriter;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.timeline.TimeAxis;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The samples in view as a table. A row is a frame with its partner, or an array's element; the
 * rows of each topic follow one another. It holds only what never changes, so any thread may write
 * it.
 */
record ChartCsv(List<Line> lines, boolean overIndex, long fromNs, long toNs, long originNs) {
  static ChartCsv of(Chart chart, long originNs) {
    double width = 1000;
    TimeAxis axis = chart.axis().axis(width);
    return new ChartCsv(
        chart.shownLines(), chart.isOverIndex(), axis.timeAt(0), axis.timeAt(width), originNs);
  }

  byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvWriter table =
        new CsvWriter(new BufferedWriter(new OutputStreamWriter(bytes, UTF_8)), columns())) {
      for (String topic : lines.stream().map(line -> line.field().topic()).distinct().toList()) {
        write(table, topic);
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("topic"));
    boolean oneTopic = lines.stream().map(line -> line.field().topic()).distinct().count() == 1;
    List<String> runs =
        sides().stream().map(side -> isOneRun() ? "" : Inspection.nameOf(side)).toList();
    if (overIndex) {
      columns.add("index");
    } else {
      for (String run : runs) {
        columns.addAll(List.of(Phrases.join("_", run, "time_s"), Phrases.join("_", run, "frame")));
      }
    }
    for (Line line : lines) {
      String name = Phrases.join(" ", oneTopic ? "" : line.field().topic(), line.own().path());
      runs.forEach(run -> columns.add(Phrases.join(" ", name, run)));
      if (!isOneRun()) {
        columns.add(name + " difference");
      }
    }
    return columns;
  }

  private void write(CsvWriter table, String topic) throws IOException {
    Curves longest =
        lines.stream()
            .filter(line -> line.field().topic().equals(topic))
            .map(Line::curves)
            .max(
                Comparator.comparingInt(
                    curves -> curves.baseline().size() + curves.candidate().size()))
            .orElseThrow();
    Series baseline = longest.baseline();
    Series candidate = longest.candidate();
    int one = baseline.firstAtOrAfter(fromNs);
    int oneEnd = baseline.firstAtOrAfter(toNs);
    BitSet written = new BitSet();
    IntStream.range(one, oneEnd)
        .map(longest::partner)
        .filter(index -> index >= 0)
        .forEach(written::set);
    int other = written.nextClearBit(candidate.firstAtOrAfter(fromNs));
    int otherEnd = candidate.firstAtOrAfter(toNs);
    while (one < oneEnd || other < otherEnd) {
      if (other >= otherEnd || (one < oneEnd && baseline.timeNs(one) <= candidate.timeNs(other))) {
        table.row(row(topic, longest, one, longest.partner(one)));
        one++;
      } else {
        table.row(row(topic, longest, -1, other));
        other = written.nextClearBit(other + 1);
      }
    }
  }

  private @Nullable Object[] row(
      String topic, Curves times, int baselineIndex, int candidateIndex) {
    List<@Nullable Object> cells = new ArrayList<>(List.of(topic));
    if (overIndex) {
      cells.add(Math.max(baselineIndex, candidateIndex));
    } else {
      for (Side side : sides()) {
        int index = side == Side.BASELINE ? baselineIndex : candidateIndex;
        cells.add(
            index < 0
                ? null
                : BigDecimal.valueOf(times.of(side).timeNs(index) - originNs, 9)
                    .stripTrailingZeros());
        cells.add(index < 0 ? null : index);
      }
    }
    for (Line line : lines) {
      boolean here = line.field().topic().equals(topic);
      cells.add(here ? line.curves().baseline().number(baselineIndex) : null);
      if (!isOneRun()) {
        cells.add(here ? line.curves().candidate().number(candidateIndex) : null);
        cells.add(here ? line.curves().difference().number(baselineIndex) : null);
      }
    }
    return cells.toArray();
  }

  private boolean isOneRun() {
    return lines.stream().allMatch(line -> line.curves().candidate().size() == 0);
  }

  private List<Side> sides() {
    return isOneRun() ? List.of(Side.BASELINE) : List.of(Side.values());
  }
}
