package dev.reprise.engine.report.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportJson;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.cerulion.CerulionReport;
import dev.reprise.engine.report.cerulion.CerulionVerdict;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a JSON report holds: one check's result, or a suite's.
 *
 * @param choices a suite's recordings, gravest first; otherwise only the whole
 */
public record ReportFile(Path path, SavedReport whole, List<SavedReport> choices) {
  private static final long MAX_BYTES = 256 << 20;
  private static final int SNIFFED_BYTES = 256;
  private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*[{\\[]");

  /** Whether the file is meant as JSON, by its name or its start. Never throws. */
  public static boolean looksLikeJson(Path path) {
    if (!Files.isRegularFile(path) || Recordings.looksLikeRecording(path)) {
      return false;
    }
    try (InputStream content = Files.newInputStream(path)) {
      return path.toString().toLowerCase(Locale.ROOT).endsWith(".json")
          || JSON_START.matcher(new String(content.readNBytes(SNIFFED_BYTES), UTF_8)).lookingAt();
    } catch (IOException explainedWhenOpened) {
      return false;
    }
  }

  /**
   * Reads a report of ours or of Cerulion's.
   *
   * @throws RepriseException if the file is no report
   */
  public static ReportFile read(Path path) {
    SavedReport whole = new SavedReport(path.toString(), report(path));
    List<SavedReport> choices = new ArrayList<>();
    if (whole.report() instanceof SuiteReport suite) {
      suite
          .gravestFirst()
          .forEach(
              entry ->
                  choices.add(
                      new SavedReport(
                          entry.name(), entry.report().withWarnings(suite.warnings()))));
    }
    // A suite can fail for a reason that none of its recordings shows, such as a missing shard.
    if (choices.isEmpty() || whole.exitCode().isGraverThan(choices.getFirst().exitCode())) {
      choices.addFirst(whole);
    }
    return new ReportFile(path, whole, List.copyOf(choices));
  }

  private static Report report(Path file) {
    ObjectNode json = parse(file);
    boolean ours = json.has(ReportJson.OURS);
    if (!ours && json.path("verdict").isTextual()) {
      return ReportJson.read(json, CerulionVerdict.class, file.toString()).asReport(file);
    }
    if (!json.path("passed").isBoolean() || !json.path("report_version").isInt()) {
      throw RepriseException.refused(
          file
              + " is JSON but no report: it lacks `passed` or `report_version`. Reports are written"
              + " by --report");
    }
    return ours
        ? ReportJson.read(json, file.toString())
        : CerulionReport.of(json, null, Provenance.UNKNOWN);
  }

  private static ObjectNode parse(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw RepriseException.refused(file + " is larger than the 256 MiB that a report may have");
      }
      return Json.parseObject(Files.readAllBytes(file))
          .orElseThrow(
              () ->
                  RepriseException.refused(
                      file
                          + " is not a whole JSON object, so it is no report. It may have been cut"
                          + " short or edited; write it again with --report"));
    } catch (IOException failure) {
      throw RepriseException.cannot("read the report " + file, failure);
    }
  }
}
