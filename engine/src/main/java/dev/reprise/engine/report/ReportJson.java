package dev.reprise.engine.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Violation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Binds reports to JSON. A list or a text that an earlier or a foreign writer left out is empty.
 */
public final class ReportJson {
  /** The key that holds everything that Cerulion's report does not have. */
  public static final String OURS = "reprise";

  private static final JsonSetter.Value EMPTY_IF_ABSENT =
      JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
  private static final ObjectMapper MAPPER =
      Json.mapperBuilder()
          .registerSubtypes(Violation.class.getPermittedSubclasses())
          .registerSubtypes(Violation.Unpaired.class.getPermittedSubclasses())
          .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
          .withConfigOverride(String.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT))
          .withConfigOverride(Map.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT))
          .withConfigOverride(
              List.class, type -> type.setSetterInfo(EMPTY_IF_ABSENT.withContentNulls(Nulls.FAIL)))
          .build();

  private ReportJson() {}

  /** As it is written, with no absolute path of this machine. */
  public static ObjectNode write(Report report) {
    return new PortableReport(report).rewrite(json(report));
  }

  /** The same as records. What was compared is the bulk of a report, and names no path. */
  public static Report portable(Report report) {
    PortableReport paths = new PortableReport(report);
    return switch (report) {
      case CheckReport check -> portable(check, paths);
      case SuiteReport suite -> {
        ObjectNode head = tree(suite.withRecordings(List.of()));
        SuiteReport portable = read(paths.rewrite(head), SuiteReport.class, "the report");
        yield portable.withRecordings(
            suite.recordings().stream()
                .map(entry -> new SuiteReport.Entry(entry.name(), portable(entry.report(), paths)))
                .toList());
      }
    };
  }

  private static CheckReport portable(CheckReport check, PortableReport paths) {
    ObjectNode rest = check.with(check.inputs(), Compared.NOTHING).toJson();
    CheckReport portable = read(paths.rewrite(rest), CheckReport.class, "the report");
    return portable.with(portable.inputs(), check.compared());
  }

  private static ObjectNode json(Report report) {
    return switch (report) {
      case CheckReport check -> check.toJson();
      case SuiteReport suite ->
          Json.object()
              .put("passed", suite.passed())
              .put("report_version", Findings.VERSION)
              .set(OURS, tree(suite));
    };
  }

  /**
   * @param name of the file, for messages
   * @throws RepriseException unless it is a report of ours that agrees with itself on the result
   */
  public static Report read(ObjectNode json, String name) {
    if (json.path(OURS).path("version").asInt() > Result.VERSION) {
      throw RepriseException.refused(
          name
              + " was written by a later Reprise, in a form that this one cannot read. Update"
              + " Reprise");
    }
    Report report = bind(json, name);
    if (report.passed() != json.path("passed").asBoolean() || contradictsItself(report)) {
      throw damaged(name, "its exit code contradicts what else it says");
    }
    return report;
  }

  /** Any part of a report. */
  public static <T> T read(JsonNode json, Class<T> type, String name) {
    try {
      return bind(json, type);
    } catch (JsonProcessingException mismatch) {
      String key =
          Stream.<Throwable>iterate(mismatch, Objects::nonNull, Throwable::getCause)
              .flatMap(
                  cause ->
                      cause instanceof JsonMappingException at
                          ? at.getPath().stream()
                          : Stream.empty())
              .flatMap(step -> Stream.ofNullable(step.getFieldName()))
              .collect(joining("."));
      throw damaged(
          name, (key.isEmpty() ? "a key" : "`" + key + "`") + " is missing or has a wrong value");
    }
  }

  private static Report bind(ObjectNode json, String name) {
    JsonNode ours = json.path(OURS);
    return ours.has("recordings")
        ? read(ours, SuiteReport.class, name)
        : read(json, CheckReport.class, name);
  }

  private static boolean contradictsItself(Report report) {
    return switch (report) {
      case CheckReport check ->
          check.passed() != check.findings().passed() || (check.passed() && check.namesAFailure());
      case SuiteReport suite ->
          suite.recordings().stream()
              .map(SuiteReport.Entry::report)
              .anyMatch(check -> contradictsItself(check) || (suite.passed() && !check.passed()));
    };
  }

  private static RepriseException damaged(String name, String why) {
    return RepriseException.refused(
        name + " is damaged: " + why + ". Write it again with --report");
  }

  static ObjectNode tree(Object part) {
    return MAPPER.valueToTree(part);
  }

  static <T> T bind(JsonNode json, Class<T> type) throws JsonProcessingException {
    return MAPPER.treeToValue(json, type);
  }
}
