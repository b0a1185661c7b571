package dev.reprise.engine.report.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.report.Report;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What a JSON report holds: one recording's result, or a suite's.
 *
 * @param choices a suite's recordings, gravest first; otherwise only the whole
 */
public record ReportFile(Path path, SavedReport whole, List<SavedReport> choices) {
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
   * Reads nothing but this file.
   *
   * @throws RepriseException if it is no report
   */
  public static ReportFile read(Path path) {
    JsonNode json = Report.read(path).json();
    SavedReport whole = SavedReport.of(path.toString(), json);
    List<SavedReport> choices = new ArrayList<>();
    for (JsonNode recording : json.path("reprise").path("recordings")) {
      choices.add(SavedReport.of(recording.path("name").asText(), recording.path("report")));
    }
    // A suite can fail for a reason that none of its recordings shows, such as a missing shard.
    if (choices.stream().allMatch(choice -> whole.exitCode().isGraverThan(choice.exitCode()))) {
      choices.add(whole);
    }
    choices.sort(Comparator.comparing(SavedReport::exitCode, ExitCode.MILDEST_FIRST.reversed()));
    return new ReportFile(path, whole, List.copyOf(choices));
  }
}
