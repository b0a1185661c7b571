package dev.reprise.engine.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportJson;

/** The forms that a report can be written in. None holds an absolute path of this machine. */
public enum ReportFormat {
  JSON,
  JUNIT,
  MARKDOWN,
  HTML;

  public byte[] render(Report report) {
    return switch (this) {
      case JSON -> Json.prettyBytes(ReportJson.write(report));
      case JUNIT -> JunitReport.of(ReportJson.portable(report)).getBytes(UTF_8);
      case MARKDOWN -> MarkdownReport.of(ReportJson.portable(report)).getBytes(UTF_8);
      case HTML -> HtmlReport.of(ReportJson.portable(report)).getBytes(UTF_8);
    };
  }
}
