package dev.reprise.engine.report.format;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.Inputs;
import dev.reprise.engine.report.OverRun;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.RequirementReport;
import dev.reprise.engine.report.TopicReport;
import dev.reprise.engine.report.format.PageLimits.Shown;
import dev.reprise.engine.workspace.git.Commits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the HTML templates show. They read these records by name, and do all the escaping. */
record Page(
    Heading heading,
    boolean suite,
    Shown<String> suiteWarnings,
    Shown<Heading> index,
    Shown<Run> runs) {

  /**
   * @param anchor empty where the recording has no section
   */
  record Heading(
      String name,
      String anchor,
      boolean passed,
      ExitCode exit,
      String summary,
      @Nullable String error) {}

  record Run(
      Heading heading,
      Shown<String> warnings,
      Shown<Failure> failures,
      List<Findings.TopicViolation> losses,
      @Nullable Schedule schedule,
      Shown<RequirementReport> checks,
      Shown<Topic> divergences,
      Shown<Topic> tolerated,
      Shown<TrackPlot> tracks,
      Shown<String> changes,
      History history,
      @Nullable Timeline timeline,
      Inputs inputs,
      Shown<RuleRow> rules,
      Shown<String> notes,
      Shown<String> notCompared,
      Provenance.Commands commands,
      Shown<String> advice,
      String output) {

    /** A path that both runs share only says where, so it comes after the curves that say how. */
    boolean sharedTrack() {
      return tracks.items().stream().anyMatch(TrackPlot::shared);
    }
  }

  record Failure(String text, String stack) {}

  record Schedule(String detail, Shown<FireRow> rows) {}

  record FireRow(long position, boolean here, String baseline, String candidate) {}

  record History(String recordedAt, String judgedAt, Shown<Commits.Entry> log, String note) {}

  record Timeline(Shown<Lane> lanes, List<String> ticks, String schedulePercent) {}

  record Lane(
      String topic,
      boolean passed,
      boolean downstream,
      long frames,
      int slots,
      List<Figures.Mark> marks,
      String firstPercent) {}

  /**
   * @param worst empty where the rule measures nothing
   */
  record RuleRow(
      String topic, TopicReport.AppliedRule rule, String bound, String worst, boolean failed) {}

  /**
   * @param lead the greatest difference of the field that matters most
   * @param plotsLeftOut null for none
   * @param worst null also where it is the first
   */
  record Topic(
      String name,
      String anchor,
      String role,
      boolean finalOutput,
      boolean open,
      String finding,
      @Nullable PeakRow lead,
      String extent,
      Shown<String> deviations,
      List<SeriesPlot> plots,
      Shown<SeriesPlot> foldedPlots,
      List<Figures.Plot> errors,
      @Nullable Integer plotsLeftOut,
      @Nullable First first,
      @Nullable Worst worst,
      Shown<SchemaChange> schemaChanges,
      Shown<FieldRow> changedFields,
      Shown<String> violations) {}

  record First(
      String where,
      String time,
      boolean isWorst,
      String detail,
      Shown<String> downstreamOf,
      Values values,
      Shown<Figures.HexRow> hex) {}

  record Worst(String by, long frame, String time, Values values) {}

  /** What one pair of frames holds. */
  record Values(Shown<FirstDivergence.Field> fields, Shown<Picture> pictures) {}

  /**
   * @param row null where the difference has no size, or its frames were not kept
   */
  record FieldRow(TopicReport.ChangedField changed, @Nullable PeakRow row) {}

  record PeakRow(OverRun.Peak peak, String time) {}

  /**
   * @param data only the characters of Base64, since the template writes it unescaped
   */
  record Picture(String caption, boolean jpeg, String data) {}
}
