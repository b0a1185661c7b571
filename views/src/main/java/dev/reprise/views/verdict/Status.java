package dev.reprise.views.verdict;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.saved.SavedReport;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeChanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the banner says.
 *
 * @param exit what the command line would exit with, where work has ended in a verdict or an error
 */
public record Status(Tone tone, String badge, String sentence, @Nullable ExitCode exit) {
  public enum Tone {
    NEUTRAL,
    PASSED,
    FAILED
  }

  public static Status neutral(String badge, String sentence) {
    return new Status(Tone.NEUTRAL, badge, sentence, null);
  }

  /**
   * @param inspection shows that verdict
   */
  public static Status of(Verdict verdict, Inspection inspection) {
    return new Status(
        verdict.passed() ? Tone.PASSED : Tone.FAILED,
        badge(verdict.exitCode()),
        sentence(verdict, inspection),
        verdict.exitCode());
  }

  public static Status of(SavedReport report) {
    return of(
        report.exitCode(),
        Phrases.join(
            ". ",
            report.summary(),
            report.exitCode() == ExitCode.PASS
                ? ""
                : new NodeChanges(List.of(), report.check().remarks().changes()).describe()));
  }

  public static Status of(ExitCode exit, String sentence) {
    return new Status(
        exit == ExitCode.PASS ? Tone.PASSED : Tone.FAILED, badge(exit), sentence, exit);
  }

  public static Status of(RepriseException failure) {
    return new Status(
        Tone.FAILED, badge(failure.exitCode()), failure.getMessage(), failure.exitCode());
  }

  /** What changed, and then the first thing that followed from it. */
  private static String sentence(Verdict verdict, Inspection inspection) {
    String outcome = Explanation.of(verdict);
    Finding first =
        inspection.findings().stream()
            .filter(finding -> !verdict.unjudged().topics().contains(finding.title()))
            .findFirst()
            .orElse(null);
    if (first == null || verdict.passed() || verdict.exitCode() == ExitCode.REFUSED) {
      return outcome;
    }
    EventRef event = first.event();
    if (verdict.exitCode() == ExitCode.SCHEDULE_DIVERGED
        && event != null
        && event.lane().rateChange() != null) {
      outcome = first.what();
    } else if (verdict.exitCode() == ExitCode.DATA_DIVERGED
        && event != null
        && event.lane().name().equals(first.title())) {
      outcome =
          first.title()
              + " first differs at "
              + inspection.time(event.timeNs())
              + ", frame "
              + event.index()
              + ": "
              + first.what()
              + (first.worst() != null && verdict.subject() instanceof DiffSubject
                  ? ". Worst: " + first.worst().words()
                  : "");
    }
    String own = first.changes().describe();
    if (verdict.exitCode() == ExitCode.NODE_FAILED) {
      return Phrases.join(". ", outcome, own);
    }
    // What differs within tolerance upstream has no card, and can still be why.
    return own.isEmpty()
        ? Phrases.join(
            ". Elsewhere, ",
            outcome,
            new NodeChanges(verdict.subject().changes(), List.of()).describe())
        : own + ". " + outcome;
  }

  private static String badge(ExitCode exit) {
    return exit.name().replace('_', ' ') + " · exit " + exit.code();
  }
}
