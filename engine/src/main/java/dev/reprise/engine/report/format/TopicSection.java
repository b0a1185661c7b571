package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.OverRun;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.StoredFrame;
import dev.reprise.engine.report.TopicReport;
import dev.reprise.engine.report.format.PageLimits.Shown;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arranges the sections of a page's topics, which share its room for pictures and plots. */
final class TopicSection {
  /** Further plots of a topic are folded. */
  private static final int OPEN_PLOTS = 4;

  private final PageLimits limits;
  private int pictured;
  private int plotted;

  TopicSection(PageLimits limits) {
    this.limits = limits;
  }

  /** Whether one more plot fits on the page, which then counts it. */
  boolean takeRoomForPlot() {
    return plotted++ < limits.plots();
  }

  /**
   * @param runSeconds the length of the timeline
   */
  Page.Topic of(ReportedTopic topic, String anchor, boolean open, double runSeconds) {
    OverRun run =
        requireNonNullElse(
            topic.stored().overRun(),
            new OverRun(
                false,
                null,
                List.of(),
                List.of(),
                topic.first().map(FirstDivergence::curves).orElse(List.of())));
    double firstSeconds = firstSeconds(topic, runSeconds);
    long firstIndex = topic.frame(Side.BASELINE).map(StoredFrame::index).orElse(-1L);
    Map<String, OverRun.Peak> peaks = new HashMap<>();
    run.peaks().forEach(peak -> peaks.put(peak.field(), peak));
    boolean alone = run.series().size() + run.errors().size() == 1;
    List<SeriesPlot> plots =
        run.series().stream()
            .filter(_ -> takeRoomForPlot())
            .map(
                series ->
                    SeriesPlot.of(
                        series, peaks.get(series.field()), runSeconds, firstSeconds, alone))
            .toList();
    int left = run.series().size() - plots.size();
    OverRun.WorstFrame worst = run.worst();
    boolean worstIsFirst = worst != null && worst.frame() == firstIndex;
    return new Page.Topic(
        topic.name(),
        anchor,
        topic.passed() ? "tolerated" : topic.roleLabel(),
        run.finalOutput(),
        open,
        topic.finding(),
        run.series().stream()
            .limit(1)
            .flatMap(series -> Stream.ofNullable(peaks.get(series.field())))
            .findFirst()
            .map(peak -> new Page.PeakRow(peak, Figures.seconds(peak.seconds())))
            .orElse(null),
        extent(topic),
        limits.some(topic.deviations()),
        plots.subList(0, Math.min(OPEN_PLOTS, plots.size())),
        limits.some(plots.subList(Math.min(OPEN_PLOTS, plots.size()), plots.size())),
        run.errors().stream()
            .limit(limits.items())
            .map(curve -> Figures.plot(curve, firstIndex))
            .toList(),
        left > 0 ? Integer.valueOf(left) : null,
        topic.first().map(first -> first(first, firstSeconds, worstIsFirst)).orElse(null),
        worst == null || worstIsFirst ? null : worst(worst),
        limits.some(topic.stored().schemaChanges()),
        limits.some(
            topic.stored().changedFields().stream()
                .map(field -> fieldRow(field, peaks.get(field.field())))
                .toList()),
        limits.some(topic.furtherViolations()));
  }

  /** NaN for a topic that does not fail at a frame. */
  static double firstSeconds(ReportedTopic topic, double runSeconds) {
    return topic.first().map(FirstDivergence::at).orElse(Double.NaN) * runSeconds;
  }

  private static String extent(ReportedTopic topic) {
    TopicReport.Counts counts = topic.stored().frames();
    return topic.passed()
        ? "%s of %s frame(s) differ and pass"
            .formatted(counts.toleratedFrames(), counts.pairedFrames())
        : counts.extent();
  }

  private static Page.FieldRow fieldRow(
      TopicReport.ChangedField field, OverRun.@Nullable Peak peak) {
    return new Page.FieldRow(
        field,
        peak == null || field.kind() != FieldDifference.Kind.VALUE
            ? null
            : new Page.PeakRow(peak, Figures.seconds(peak.seconds())));
  }

  private Page.First first(FirstDivergence first, double seconds, boolean isWorst) {
    return new Page.First(
        first.where(),
        Double.isFinite(seconds) ? Figures.seconds(seconds) : "",
        isWorst,
        first.detail(),
        limits.some(first.downstreamOf()),
        frame(first.fields(), first.moreFields(), first.pictures()),
        limits.some(
            first.bytes() == null
                ? List.of()
                : Figures.hexRows(first.bytes(), requireNonNullElse(first.byteOffset(), -1))));
  }

  private Page.Worst worst(OverRun.WorstFrame worst) {
    return new Page.Worst(
        worst.by(),
        worst.frame(),
        Figures.seconds(worst.seconds()),
        frame(worst.fields(), worst.moreFields(), worst.pictures()));
  }

  private Page.Values frame(
      List<FirstDivergence.Field> fields, int moreFields, List<FirstDivergence.Picture> pictures) {
    boolean room = !pictures.isEmpty() && pictured++ < limits.pictured();
    return new Page.Values(
        Shown.of(fields.size() + moreFields, Math.min(limits.items(), fields.size()), fields::get),
        Shown.of(
            pictures.size(), room ? limits.items() : 0, place -> picture(pictures.get(place))));
  }

  private static Page.Picture picture(FirstDivergence.Picture picture) {
    return new Page.Picture(
        picture.caption(),
        picture.mediaType().equals("image/jpeg"),
        picture.dataBase64().replaceAll("[^A-Za-z0-9+/=]", ""));
  }
}
