package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.WindowedRecording;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Commits;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a JSON report says beyond Cerulion's keys. */
final class OurKeys {
  private OurKeys() {}

  static ObjectNode of(Verdict verdict, Provenance provenance) {
    Subject subject = verdict.subject();
    DiffSubject second = subject instanceof DiffSubject diff ? diff : null;
    ObjectNode ours =
        begin(
            verdict.exitCode(), Explanation.of(verdict), provenance, Advice.canBeAccepted(verdict));
    if (verdict.exitCode() == ExitCode.REFUSED) {
      ours.put("error", Explanation.nothingCompared(verdict));
    }
    if (!verdict.toleranceFile().isEmpty()) {
      ours.put("tolerance_file", verdict.toleranceFile())
          .put("tolerance_text", verdict.evidence().toleranceText());
    }
    ours.put("baseline", subject.baseline());
    if (second != null) {
      ours.put("candidate", second.candidate())
          .put("pairing", second.pairing())
          .set("diff_flags", Json.tree(second.flags()));
    }
    ProcessSubject process = subject instanceof ProcessSubject replayed ? replayed : null;
    if (process != null) {
      ours.putObject("process")
          .put("name", process.process())
          .put("log_complete", process.incomplete().isEmpty())
          .put("stuck", process.stuck());
    }
    ours.set("changes", Json.tree(subject.changes().stream().map(Change::describe).toList()));
    ours.set("warnings", Json.tree(verdict.warnings()));
    ours.set("notes", Json.tree(verdict.notes()));
    ours.set("advice", Json.tree(verdict.passed() ? List.of() : Advice.hints(verdict)));
    Path baselineFile = requireNonNull(provenance.baseline());
    try (Recording baseline =
        process == null
            ? Recordings.open(baselineFile)
            : WindowedRecording.of(Recordings.open(baselineFile))) {
      Lanes lanes = Lanes.of(verdict);
      FrameEvidence exhibition = new FrameEvidence(verdict, baseline);
      ours.set(
          "topics",
          Json.array(
              verdict.topics(),
              topic -> {
                ObjectNode json = TopicJson.of(topic, subject).put("lane", lanes.lane(topic));
                if (json.path("first_divergence") instanceof ObjectNode first) {
                  exhibition.show(
                      topic, first.put("at", lanes.share(requireNonNull(topic.first()))));
                }
                return json;
              }));
      ours.set("timeline", lanes.json());
      ours.set("type_attachments", exhibition.typeAttachments());
      ours.set("not_compared", Json.tree(Omissions.of(verdict, baseline.info())));
      Workspace workspace = provenance.workspace();
      if (workspace != null) {
        ours.set("commits", Json.tree(Commits.since(baseline, workspace)));
        ours.set("sources", Json.tree(Sources.of(verdict, baseline, workspace)));
      } else if (subject instanceof ProcessSubject) {
        ours.set(
            "commits",
            Json.tree(Commits.since(baseline, new Workspace(Path.of("").toAbsolutePath()))));
      }
    }
    return identify(ours, provenance);
  }

  static ObjectNode ofFailure(RepriseException failure, Provenance provenance) {
    return begin(failure.exitCode(), "Not judged: " + failure.headline(), provenance, false)
        .put("error", failure.getMessage())
        .set("sources", Json.tree(Sources.inMessage(failure.getMessage())));
  }

  /** Every key, as it is where nothing is known. */
  static ObjectNode begin(
      ExitCode exitCode, String summary, Provenance provenance, boolean acceptable) {
    ObjectNode ours =
        Json.object()
            .put("version", Report.VERSION)
            .put("exit_code", exitCode.code())
            .put("summary", summary)
            .putNull("error")
            .put("tolerance_file", Objects.toString(provenance.tolerance(), null))
            .putNull("tolerance_text")
            .put("baseline", Objects.toString(provenance.baseline(), null))
            .putNull("candidate")
            .put("pairing", "by position");
    Stream.of("diff_flags", "changes", "warnings", "notes", "not_compared", "advice", "sources")
        .forEach(ours::putArray);
    ours.set("output", Json.tree(provenance.output()));
    Provenance.Commands commands = provenance.commands();
    ours.set(
        "commands",
        Json.tree(
            acceptable
                ? commands
                : new Provenance.Commands(commands.reproduce(), commands.inspect(), "")));
    ours.set("commits", Json.tree(Commits.UNKNOWN));
    ours.putObject("files").putNull("baseline").putNull("candidate");
    ours.putNull("timeline").putArray("topics");
    ObjectNode types = ours.putObject("type_attachments");
    Stream.of("recorded", "replayed").forEach(types::putObject);
    return ours;
  }

  static ObjectNode identify(ObjectNode ours, Provenance provenance) {
    ObjectNode files = ours.putObject("files");
    files.set("baseline", identity(provenance.baseline()));
    files.set("candidate", identity(provenance.candidate()));
    return ours;
  }

  private static @Nullable JsonNode identity(@Nullable Path file) {
    return file == null || !Files.exists(file) ? null : Json.tree(FileIdentity.of(file));
  }
}
