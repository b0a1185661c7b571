package dev.reprise.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A result as JSON. Every other format is made from this, so none can disagree with it.
 *
 * @param json of one recording, or of a suite; it must not be changed
 */
public record Report(ObjectNode json) {
  static final String OURS = "reprise";
  static final int VERSION = 1;

  private static final long MAX_FILE_BYTES = 256 << 20;

  /** Reads the baseline again, for its hash and its history. */
  public static Report of(Verdict verdict, Provenance provenance) {
    return new Report(CompatibleKeys.of(verdict).set(OURS, OurKeys.of(verdict, provenance)));
  }

  public static Report ofFailure(RepriseException failure, Provenance provenance) {
    return new Report(CompatibleKeys.unjudged().set(OURS, OurKeys.ofFailure(failure, provenance)));
  }

  /**
   * Ours or Cerulion's, which is given the keys of ours that follow from it.
   *
   * @throws RepriseException if the file is no report
   */
  public static Report read(Path file) {
    ObjectNode json;
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw RepriseException.refused(file + " is larger than the 256 MiB that a report may have");
      }
      json =
          Json.parseObject(Files.readAllBytes(file))
              .orElseThrow(
                  () ->
                      RepriseException.refused(
                          file
                              + " is not a whole JSON object, so it is no report. It may have been"
                              + " cut short or edited; write it again with --report"));
    } catch (IOException failure) {
      throw RepriseException.cannot("read the report " + file, failure);
    }
    if (json.path("verdict").isTextual() && !json.has(OURS)) {
      return DeliveryVerdict.asReport(json, file);
    }
    if (!json.path("passed").isBoolean() || !json.path("report_version").isInt()) {
      throw RepriseException.refused(
          file
              + " is JSON but no report: it lacks `passed` or `report_version`. Reports are written"
              + " by --report");
    }
    return json.has(OURS)
        ? checked(json, file.toString())
        : CerulionReport.of(json, null, Provenance.UNKNOWN);
  }

  /**
   * @throws RepriseException unless it is one of our reports, and agrees with itself on the result
   */
  public static Report checked(JsonNode json, String name) {
    JsonNode ours = json.path(OURS);
    if (ours.path("version").asInt() > VERSION) {
      throw RepriseException.refused(
          name
              + " was written by a later Reprise, in a form that this one cannot read. Update"
              + " Reprise");
    }
    if (exitCode(ours)
        .filter(code -> (code == ExitCode.PASS) == json.path("passed").asBoolean())
        .isEmpty()) {
      throw RepriseException.refused(
          name + " is damaged: its `reprise.exit_code` is unknown, or contradicts `passed`");
    }
    return new Report((ObjectNode) json);
  }

  /**
   * @param error empty unless the suite as a whole is at fault
   */
  public static Report ofSuite(
      ExitCode exitCode, String summary, String error, ObjectNode suite, ArrayNode recordings) {
    ObjectNode json =
        Json.object()
            .put("passed", exitCode == ExitCode.PASS)
            .put("report_version", CompatibleKeys.REPORT_VERSION);
    json.putObject(OURS)
        .put("version", VERSION)
        .put("exit_code", exitCode.code())
        .put("summary", summary)
        .put("error", error.isEmpty() ? null : error)
        .<ObjectNode>set("suite", suite)
        .set("recordings", recordings);
    return new Report(json);
  }

  public ExitCode exitCode() {
    return exitCode(ours()).orElseThrow();
  }

  /** One sentence. */
  public String summary() {
    return ours().path("summary").asText();
  }

  /** The keys that Cerulion's report does not have. */
  public JsonNode ours() {
    return json.path(OURS);
  }

  /**
   * Without the whole frames and pictures that do not fit in so many bytes, causes being kept
   * first.
   */
  public Report within(long budgetBytes) {
    ObjectNode smaller = json.deepCopy();
    long remainingBytes = budgetBytes;
    for (JsonNode topic : smaller.path(OURS).path("topics")) {
      if (topic.path("first_divergence") instanceof ObjectNode first) {
        List<ObjectNode> frames =
            Stream.of("recorded", "replayed")
                .map(first::path)
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
        long pictureBytes = first.path("pictures").toString().length();
        long frameBytes = frames.stream().mapToLong(frame -> frame.path("length").asLong()).sum();
        if (pictureBytes <= remainingBytes) {
          remainingBytes -= pictureBytes;
        } else {
          first.putArray("pictures");
        }
        if (frameBytes <= remainingBytes) {
          remainingBytes -= frameBytes;
        } else {
          frames.forEach(frame -> frame.putNull("data_base64"));
        }
      }
    }
    return new Report(smaller);
  }

  private static Optional<ExitCode> exitCode(JsonNode ours) {
    return ours.path("exit_code").isInt()
        ? ExitCode.of(ours.path("exit_code").intValue())
        : Optional.empty();
  }
}
