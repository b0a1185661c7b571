package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.verdict.Role;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Compared;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.OverRun;
import dev.reprise.engine.report.Remarks;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.TopicReport;
import dev.reprise.engine.report.Track;
import dev.reprise.engine.report.format.PageLimits.Shown;
import dev.reprise.engine.workspace.git.Commits;
import dev.reprise.engine.workspace.git.Revision;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Arranges a report as a {@link Page}, within the limits. */
final class PageBuilder {
  private static final int SHORT_COMMIT_CHARS = 10;

  private final PageLimits limits;
  private final TopicSection sections;

  PageBuilder(PageLimits limits) {
    this.limits = limits;
    sections = new TopicSection(limits);
  }

  Page build(Report report) {
    return switch (report) {
      case CheckReport check -> {
        Page.Heading heading = heading(check.inputs().name(), "r0", check);
        yield new Page(
            heading,
            false,
            limits.some(List.of()),
            limits.some(List.of()),
            limits.some(List.of(run(heading, check))));
      }
      case SuiteReport suite -> {
        List<SuiteReport.Entry> entries = suite.gravestFirst();
        IntFunction<Page.Heading> heading =
            place ->
                heading(
                    entries.get(place).name(),
                    place < limits.detailed() ? "r" + place : "",
                    entries.get(place).report());
        yield new Page(
            heading(suite.suite().folder(), "", suite),
            true,
            limits.some(suite.warnings()),
            Shown.of(entries.size(), limits.recordings(), heading),
            Shown.of(
                entries.size(),
                limits.detailed(),
                place -> run(heading.apply(place), entries.get(place).report())));
      }
    };
  }

  private static Page.Heading heading(String name, String anchor, Report report) {
    return new Page.Heading(
        name, anchor, report.passed(), report.exitCode(), report.summary(), report.error());
  }

  private Page.Run run(Page.Heading heading, CheckReport report) {
    Findings findings = report.findings();
    Remarks remarks = report.remarks();
    Set<String> notCompared = Set.copyOf(remarks.notCompared());
    List<ReportedTopic> failed =
        report.failedTopics().stream()
            .filter(topic -> !topic.name().equals(Violation.WHOLE_RECORDING))
            .toList();
    Compared.Timeline timeline = report.compared().timeline();
    double runSeconds = timeline == null ? Double.NaN : (double) timeline.durationNs() / 1e9;
    Shown<TrackPlot> tracks = tracks(report, runSeconds);
    return new Page.Run(
        heading,
        limits.some(remarks.warnings()),
        limits.some(
            findings.nodeFailures().stream()
                .map(failure -> new Page.Failure(report.describe(failure), failure.stackTrace()))
                .toList()),
        findings.violations().stream()
            .filter(found -> found.topic().equals(Violation.WHOLE_RECORDING))
            .limit(limits.items())
            .toList(),
        findings.schedule() == null ? null : schedule(findings.schedule()),
        limits.some(
            report.compared().requirements().stream()
                .sorted(Comparator.comparing(check -> !check.broken()))
                .toList()),
        failed(failed, heading.anchor(), runSeconds),
        tolerated(report, heading.anchor(), runSeconds),
        tracks,
        limits.some(remarks.changes()),
        history(report.origin().commits()),
        timeline(report),
        report.inputs(),
        limits.some(
            report.compared().topics().stream()
                .flatMap(topic -> topic.rules().stream().map(rule -> rule(topic.name(), rule)))
                .toList()),
        limits.some(remarks.notes().stream().filter(note -> !notCompared.contains(note)).toList()),
        limits.some(remarks.notCompared()),
        report.origin().commands(),
        limits.some(remarks.advice()),
        String.join("\n", report.origin().output()));
  }

  private Page.History history(Commits commits) {
    return new Page.History(
        revision(commits.recorded()),
        revision(commits.current()),
        limits.some(
            commits.log().stream()
                .map(entry -> new Commits.Entry(shortened(entry.commit()), entry.subject()))
                .toList()),
        commits.note());
  }

  private static String revision(@Nullable Revision revision) {
    return revision == null
        ? ""
        : shortened(revision.commit()) + (revision.modified() ? " with uncommitted changes" : "");
  }

  private static String shortened(String commit) {
    return commit.substring(0, Math.min(commit.length(), SHORT_COMMIT_CHARS));
  }

  private Page.Schedule schedule(Findings.Schedule schedule) {
    return new Page.Schedule(
        schedule.detail(),
        limits.some(
            schedule.context().stream()
                .map(
                    row ->
                        new Page.FireRow(
                            row.position(),
                            row.position() == schedule.position(),
                            fire(row.baseline()),
                            fire(row.candidate())))
                .toList()));
  }

  private static String fire(ScheduleDivergence.@Nullable Fire fire) {
    return fire == null
        ? "(none)"
        : fire.nodeId()
            + " in step "
            + fire.step()
            + ", level "
            + fire.level()
            + ", at "
            + Long.toUnsignedString(fire.timeNs())
            + " ns"
            + (fire.rank() == null ? "" : ", rank " + fire.rank());
  }

  private Page.@Nullable Timeline timeline(CheckReport report) {
    Compared.Timeline timeline = report.compared().timeline();
    List<ReportedTopic> topics =
        report.topics().stream().filter(topic -> !topic.stored().lane().isEmpty()).toList();
    return timeline == null || topics.isEmpty()
        ? null
        : new Page.Timeline(
            Shown.of(topics.size(), limits.items(), place -> lane(topics.get(place))),
            Figures.ticks(timeline.durationNs()),
            Figures.percent(timeline.scheduleAt()));
  }

  private static Page.Lane lane(ReportedTopic topic) {
    String slots = topic.stored().lane();
    return new Page.Lane(
        topic.name(),
        topic.passed(),
        topic.role() == Role.DOWNSTREAM,
        topic.stored().frames().baselineFrames(),
        slots.length(),
        Figures.marks(slots),
        Figures.percent(topic.first().map(FirstDivergence::at).orElse(null)));
  }

  private static Page.RuleRow rule(String topic, TopicReport.AppliedRule rule) {
    if (rule.metric().equals(Unmeasured.IGNORE.spelling())) {
      return new Page.RuleRow(topic, rule, "", "", false);
    }
    double bound = requireNonNullElse(rule.bound(), Double.POSITIVE_INFINITY);
    String worst =
        rule.worstValue() == null ? "incomparable" : Decimals.apartFrom(rule.worstValue(), bound);
    return new Page.RuleRow(topic, rule, Decimals.compact(bound), worst, rule.failedFrames() > 0);
  }

  /** A long chain folds its middle: the causes and what leaves the graph say most. */
  private Shown<Page.Topic> failed(List<ReportedTopic> topics, String anchor, double runSeconds) {
    List<ReportedTopic> ordered =
        topics.stream()
            .sorted(
                Comparator.comparing(topic -> topic.role() == Role.DOWNSTREAM && !isFinal(topic)))
            .toList();
    boolean anyFinal = topics.stream().anyMatch(PageBuilder::isFinal);
    return Shown.of(
        ordered.size(),
        limits.divergences(),
        place -> {
          ReportedTopic topic = ordered.get(place);
          boolean open =
              topic.role() != Role.DOWNSTREAM
                  || (anyFinal ? isFinal(topic) : place == ordered.size() - 1);
          return sections.of(topic, anchor + "d" + place, open, runSeconds);
        });
  }

  private Shown<Page.Topic> tolerated(CheckReport report, String anchor, double runSeconds) {
    List<ReportedTopic> topics =
        report.topics().stream()
            .filter(ReportedTopic::passed)
            .filter(topic -> topic.overRun().filter(OverRun::hasPlots).isPresent())
            .sorted(Comparator.comparing(topic -> !isFinal(topic)))
            .toList();
    return Shown.of(
        topics.size(),
        limits.divergences(),
        place ->
            sections.of(
                topics.get(place),
                anchor + "t" + place,
                report.passed() || isFinal(topics.get(place)),
                runSeconds));
  }

  private static boolean isFinal(ReportedTopic topic) {
    return topic.overRun().filter(OverRun::finalOutput).isPresent();
  }

  private Shown<TrackPlot> tracks(CheckReport report, double runSeconds) {
    List<Track> tracks = report.compared().tracks();
    List<ReportedTopic> failed = report.failedTopics();
    List<ReportedTopic> finals = failed.stream().filter(PageBuilder::isFinal).toList();
    List<ReportedTopic> marked = finals.isEmpty() ? failed : finals;
    List<String> lanes = marked.stream().map(topic -> topic.stored().lane()).toList();
    String subject =
        marked.size() == 1
            ? marked.getFirst().name()
            : (finals.isEmpty() ? "a topic" : "a final output");
    double firstSeconds =
        marked.stream()
            .mapToDouble(topic -> TopicSection.firstSeconds(topic, runSeconds))
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    return Shown.of(
        tracks.size(),
        (int) tracks.stream().filter(_ -> sections.takeRoomForPlot()).count(),
        place ->
            TrackPlot.of(
                tracks.get(place),
                subject,
                seconds -> Figures.failsAt(lanes, seconds / runSeconds),
                firstSeconds));
  }
}
