package dev.reprise.engine.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.Commits;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The report of one check. In JSON the findings stand at the top, and the keys of all other parts
 * side by side under {@code reprise}.
 *
 * @param storedFindings the top of the JSON that it was read from, which is written back unchanged,
 *     since Cerulion's has keys that we do not know
 */
public record CheckReport(
    Findings findings,
    Result result,
    Inputs inputs,
    Remarks remarks,
    Origin origin,
    Compared compared,
    @Nullable ObjectNode storedFindings)
    implements Report {

  /** Without evidence, history and hashes. It reads no file. */
  public static CheckReport of(Verdict verdict) {
    return new CheckReport(
        Findings.of(verdict),
        Result.of(verdict),
        Inputs.of(verdict, null),
        Remarks.of(verdict, List.of(), List.of()),
        Origin.withoutFiles(Provenance.UNKNOWN),
        Compared.of(verdict),
        null);
  }

  static CheckReport withEvidence(Verdict verdict, Provenance provenance) {
    Recording file = Recordings.open(requireNonNull(provenance.baseline()));
    boolean ofProcess = verdict.subject() instanceof ProcessSubject;
    try (Recording baseline = ofProcess ? SteppedRecording.of(file) : file) {
      Workspace workspace = provenance.workspace();
      Workspace checkout = ofProcess ? new Workspace(Path.of("").toAbsolutePath()) : workspace;
      return new CheckReport(
          Findings.of(verdict),
          Result.of(verdict),
          Inputs.of(verdict, provenance.tolerance()),
          Remarks.of(
              verdict,
              Omissions.of(verdict, baseline.info()),
              workspace == null ? List.of() : Sources.of(verdict, baseline, workspace)),
          Origin.of(
              provenance,
              Advice.canBeAccepted(verdict),
              checkout == null ? Commits.UNKNOWN : Commits.since(baseline, checkout)),
          FrameEvidence.of(verdict, baseline),
          null);
    }
  }

  /** One that says no more than its result. */
  public static CheckReport of(Result result, Provenance provenance) {
    return new CheckReport(
        Findings.none(result.exitCode() == ExitCode.PASS),
        result,
        Inputs.of(provenance),
        Remarks.of(List.of(), List.of()),
        Origin.of(provenance, false, Commits.UNKNOWN),
        Compared.NOTHING,
        null);
  }

  /** Those that it lists, causes first, and then any that only a violation names. */
  public List<ReportedTopic> topics() {
    Map<String, ReportedTopic> topics = new LinkedHashMap<>();
    Map<String, List<Findings.TopicViolation>> violations =
        findings.violations().stream()
            .collect(
                Collectors.groupingBy(
                    Findings.TopicViolation::topic, LinkedHashMap::new, Collectors.toList()));
    for (TopicReport topic : compared.topics()) {
      topics.put(
          topic.name(), new ReportedTopic(topic, violations.getOrDefault(topic.name(), List.of())));
    }
    violations.forEach(
        (name, found) ->
            topics.putIfAbsent(name, new ReportedTopic(TopicReport.failed(name, null), found)));
    return List.copyOf(topics.values());
  }

  public List<ReportedTopic> failedTopics() {
    return topics().stream().filter(topic -> !topic.passed()).toList();
  }

  public List<RequirementReport> brokenRequirements() {
    return compared.requirements().stream().filter(RequirementReport::broken).toList();
  }

  /** Whether it blames any node or topic, or names a broken check. */
  public boolean namesAFailure() {
    return findings.blamesANode() || !failedTopics().isEmpty() || !brokenRequirements().isEmpty();
  }

  /** With those of its suite before its own. */
  public CheckReport withWarnings(List<String> ofSuite) {
    return new CheckReport(
        findings, result, inputs, remarks.withWarnings(ofSuite), origin, compared, storedFindings);
  }

  public CheckReport with(Inputs inputs, Compared compared) {
    return new CheckReport(findings, result, inputs, remarks, origin, compared, storedFindings);
  }

  /**
   * Without the whole frames and pictures that do not fit in so many bytes. Causes keep theirs
   * first.
   */
  public CheckReport within(long budgetBytes) {
    return with(inputs, compared.within(budgetBytes));
  }

  /** A sentence on one of its node failures. */
  public String describe(Findings.Failure failure) {
    return inputs.kind() == Inputs.Kind.PROCESS
        ? failure.reason()
        : "node '"
            + failure.nodeId()
            + "' failed"
            + (failure.step() == null ? "" : " at step " + failure.step())
            + ": "
            + failure.reason();
  }

  @JsonValue
  ObjectNode toJson() {
    ObjectNode json =
        storedFindings == null ? ReportJson.tree(findings) : storedFindings.deepCopy();
    ObjectNode ours = json.putObject(ReportJson.OURS);
    Stream.of(result, inputs, remarks, origin, compared)
        .forEach(part -> ours.setAll(ReportJson.tree(part)));
    return json;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static CheckReport fromJson(ObjectNode json) throws JsonProcessingException {
    ObjectNode top = Json.object().setAll(json);
    JsonNode ours = requireNonNullElse(top.remove(ReportJson.OURS), Json.object());
    return new CheckReport(
        ReportJson.bind(top, Findings.class),
        ReportJson.bind(ours, Result.class),
        ReportJson.bind(ours, Inputs.class),
        ReportJson.bind(ours, Remarks.class),
        ReportJson.bind(ours, Origin.class),
        ReportJson.bind(ours, Compared.class),
        top);
  }
}
