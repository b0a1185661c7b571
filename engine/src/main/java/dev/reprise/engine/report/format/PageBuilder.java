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
import dev.reprise.engine.report.Remarks;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.TopicReport;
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
  private int pictured;

  PageBuilder(PageLimits limits) {
    this.limits = limits;
  }

  Page build(Report report) {
    return switch (report) {
      case CheckReport check -> {
        Page.Heading heading = heading(check.inputs().name(), "r0", check);
        yield new Page(
            heading, false, limits.some(List.of()), limits.some(List.of(run(heading, check))));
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
        Shown.of(
            failed.size(),
            limits.divergences(),
            place -> topic(failed.get(place), heading.anchor() + "d" + place)),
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

  private Page.Topic topic(ReportedTopic topic, String anchor) {
    return new Page.Topic(
        topic.name(),
        anchor,
        topic.roleLabel(),
        topic.role() == Role.DOWNSTREAM,
        topic.finding(),
        topic.stored().frames().extent(),
        limits.some(topic.deviations()),
        topic.first().map(this::first).orElse(null),
        limits.some(topic.stored().schemaChanges()),
        limits.some(topic.stored().changedFields()),
        limits.some(topic.furtherViolations()));
  }

  private Page.First first(FirstDivergence first) {
    List<FirstDivergence.Picture> pictures = first.pictures();
    boolean room = !pictures.isEmpty() && pictured++ < limits.pictured();
    long index = first.baseline() == null ? 0 : first.baseline().index();
    return new Page.First(
        first.where(),
        first.detail(),
        limits.some(first.downstreamOf()),
        Shown.of(
            first.fields().size() + first.moreFields(),
            Math.min(limits.items(), first.fields().size()),
            first.fields()::get),
        limits.some(
            first.bytes() == null
                ? List.of()
                : Figures.hexRows(first.bytes(), requireNonNullElse(first.byteOffset(), -1))),
        first.curves().stream()
            .limit(limits.items())
            .map(curve -> Figures.plot(curve, index))
            .toList(),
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
