package dev.reprise.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.report.format.HtmlReport;
import dev.reprise.engine.report.format.JunitReport;
import dev.reprise.engine.report.format.MarkdownReport;

/** The forms that a report can be written in. */
public enum ReportFormat {
  JSON,
  JUNIT,
  MARKDOWN,
  HTML;

  public byte[] render(Report report) {
    ObjectNode json = PortableReport.of(report.json());
    return switch (this) {
      case JSON -> Json.prettyBytes(json);
      case JUNIT -> JunitReport.of(json).getBytes(UTF_8);
      case MARKDOWN -> MarkdownReport.of(json).getBytes(UTF_8);
      case HTML -> HtmlReport.of(json).getBytes(UTF_8);
    };
  }
}
