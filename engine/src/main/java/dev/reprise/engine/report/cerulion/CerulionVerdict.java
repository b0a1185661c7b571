package dev.reprise.engine.report.cerulion;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Compared;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.FirstDivergence;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Result;
import dev.reprise.engine.report.StoredFrame;
import dev.reprise.engine.report.TopicReport;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A delivery log's verdict file that has only Cerulion's keys. Ours has them alone too, while its
 * replay runs.
 */
public record CerulionVerdict(
    String verdict,
    DeliveryVerdict.@Nullable Culprit culprit,
    DeliveryVerdict.@Nullable InputMismatch inputMismatch,
    @Nullable Watchdog watchdog,
    String refused,
    long unitsServed,
    long unitsRecorded) {

  public record Watchdog(String node, @JsonProperty("window") long step) {}

  /** Its log is looked for beside the file, and never where the file says. */
  public CheckReport asReport(Path file) {
    String name = String.valueOf(file.getFileName());
    Path beside =
        file.resolveSibling(name.replaceFirst(Pattern.quote(DeliveryVerdict.SUFFIX) + "$", ""));
    Path log = DeliveryLog.isAt(beside) ? beside : null;
    ExitCode code =
        switch (verdict) {
          case "identical" -> ExitCode.PASS;
          case "diverged" -> ExitCode.DATA_DIVERGED;
          case "input_mismatch", "replay_stopped_early" -> ExitCode.SCHEDULE_DIVERGED;
          case "watchdog" -> ExitCode.NODE_FAILED;
          default -> ExitCode.REFUSED;
        };
    String summary = "The verdict is '" + verdict + "': " + detail();
    CheckReport report =
        CheckReport.of(
            Result.of(code, summary, code == ExitCode.REFUSED ? summary : null),
            new Provenance(log, null, null, null, Provenance.UNKNOWN.commands(), List.of()));
    return code == ExitCode.DATA_DIVERGED && culprit != null
        ? report.with(report.inputs(), Compared.of(List.of(topic(culprit, log))))
        : report;
  }

  private String detail() {
    return switch (verdict) {
      case String state when state.equals("diverged") && culprit != null ->
          "node '"
              + culprit.node()
              + "', topic "
              + culprit.topic()
              + ": in step "
              + culprit.step()
              + ", "
              + (culprit.what().isEmpty() ? "outputs differ" : culprit.what());
      case String state when state.equals("input_mismatch") && inputMismatch != null ->
          inputMismatch.what();
      case String state when state.equals("watchdog") && watchdog != null ->
          "node '" + watchdog.node() + "' got stuck in step " + watchdog.step();
      case "refused" -> refused;
      case "running" -> "the replay has not ended, or it was killed";
      default -> unitsServed + " of " + unitsRecorded + " unit(s) were served";
    };
  }

  /** A service's requests and responses are topics of their own in the log. */
  private TopicReport topic(DeliveryVerdict.Culprit blamed, @Nullable Path log) {
    String name = blamed.topic();
    StoredFrame frame = null;
    if (log != null) {
      try (SteppedRecording steps = SteppedRecording.of(Recordings.open(log))) {
        for (String lane : List.of(name + "/_request", name + "/_response", name)) {
          if (steps.outputs().containsKey(lane)) {
            name = lane;
            OptionalInt index = steps.framesIn(blamed.step(), lane).findFirst();
            frame = index.isPresent() ? StoredFrame.at(index.getAsInt(), blamed.step()) : frame;
          }
        }
      }
    }
    String where = "step " + blamed.step() + ", node '" + blamed.node() + "'";
    return TopicReport.failed(name, FirstDivergence.at(frame, null, null, where, detail()));
  }
}
