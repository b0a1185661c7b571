package dev.reprise.engine.candidate.cerulion;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that one call of {@code cerulion} said, and what may be believed of it.
 *
 * @param report null if there is none, or it is not a JSON object
 */
record Answer(int status, @Nullable ObjectNode report, String lastWords) {
  private static final int FIRST_SIGNAL_STATUS = 129;
  private static final int LAST_SIGNAL_STATUS = 192;

  private record Outcome(ExitCode exitCode, String problem) {}

  Optional<ExitCode> knownCode() {
    return ExitCode.of(status);
  }

  CerulionRun result(boolean verify, boolean recordedOut) {
    Outcome outcome = knownCode().map(code -> outcome(code, verify)).orElseGet(this::crash);
    return new CerulionRun(outcome.exitCode(), outcome.problem(), report, recordedOut);
  }

  private Outcome outcome(ExitCode code, boolean verify) {
    return switch (code) {
      case PASS -> verify ? pass() : new Outcome(code, "");
      case DATA_DIVERGED, SCHEDULE_DIVERGED ->
          failure(code, "cerulion found a divergence and wrote no report");
      case NODE_FAILED -> failure(code, "cerulion could not load or run a node");
      case REFUSED -> quoting(code, "cerulion refused to re-execute the recording");
      case INVALID_TOLERANCE ->
          quoting(
              code,
              "cerulion refused the tolerance file; it knows none of the keys and rules that"
                  + " Reprise adds");
      case INTERNAL_ERROR -> quoting(code, "cerulion met an internal error");
      case SIGN_IN_NEEDED ->
          quoting(
              code,
              "cerulion wants you to sign in, so there is no verdict. Sign in to it and run this"
                  + " again");
    };
  }

  private Outcome pass() {
    if (report == null) {
      return new Outcome(
          ExitCode.INTERNAL_ERROR,
          "cerulion exited with 0 and wrote no readable report, so nothing shows that the run"
              + " passed");
    }
    Optional<String> objection = objection(report);
    if (objection.isPresent()) {
      return new Outcome(
          ExitCode.INTERNAL_ERROR,
          "cerulion exited with 0, but its report's `"
              + objection.get()
              + "` does not bear out a pass");
    }
    return report.path("topics_passed").asLong() <= 0 || report.path("ticks_replayed").asLong() <= 0
        ? new Outcome(
            ExitCode.REFUSED,
            "cerulion compared no frame, and a run that compared nothing never passes. Check that"
                + " the recording holds topics that the graph's nodes produce, and that --duration"
                + " reaches them")
        : new Outcome(ExitCode.PASS, "");
  }

  /** The first key that a passing report would not have like this. */
  private static Optional<String> objection(ObjectNode report) {
    Map<String, Boolean> sound = new LinkedHashMap<>();
    sound.put("passed", report.path("passed").booleanValue());
    for (String key : List.of("node_failures", "violations")) {
      sound.put(key, report.path(key).isArray() && report.path(key).isEmpty());
    }
    for (String key : List.of("trace_divergence", "aborted")) {
      sound.put(key, !report.hasNonNull(key));
    }
    for (String key : List.of("ticks_replayed", "topics_checked")) {
      sound.put(key, report.path(key).isIntegralNumber());
    }
    // A topic that it declined to compare is checked and not credited.
    long uncredited =
        report.path("topics_checked").asLong() - report.path("topics_passed").asLong();
    sound.put(
        "topics_passed",
        report.path("topics_passed").isIntegralNumber()
            && (uncredited == 0
                || (uncredited > 0 && !report.path("declined_frame_comparisons").isEmpty())));
    return sound.keySet().stream().filter(key -> !sound.getOrDefault(key, false)).findFirst();
  }

  private Outcome failure(ExitCode code, String withoutReport) {
    if (report == null) {
      return quoting(code, withoutReport);
    }
    return new Outcome(
        code,
        report.path("passed").booleanValue()
            ? "cerulion exited with " + status + ", though its report says that the run passed"
            : "");
  }

  private Outcome crash() {
    return quoting(
        ExitCode.INTERNAL_ERROR,
        (status >= FIRST_SIGNAL_STATUS && status <= LAST_SIGNAL_STATUS
                ? "cerulion was ended by signal " + (status - FIRST_SIGNAL_STATUS + 1)
                : "cerulion exited with " + status + ", which is none of its documented codes")
            + ", so there is no verdict");
  }

  private Outcome quoting(ExitCode code, String problem) {
    return new Outcome(code, lastWords.isEmpty() ? problem : problem + ". It said: " + lastWords);
  }
}
