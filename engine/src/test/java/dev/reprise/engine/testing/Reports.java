package dev.reprise.engine.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Findings;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ViolationText;
import dev.reprise.engine.report.format.ReportFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.NodeList;

/** Reads reports with programs that did not write them. */
public final class Reports {
  private static final JsonSchema SCHEMA = closedSchema();

  private Reports() {}

  /**
   * The JSON as it is written, which must follow the published schema and have no key that it
   * lacks.
   */
  public static JsonNode json(Report report) {
    JsonNode json = Json.parseObject(ReportFormat.JSON.render(report)).orElseThrow();
    assertThat(SCHEMA.validate(json)).isEmpty();
    return json;
  }

  /** Each violation in words. */
  public static List<String> violations(Verdict verdict) {
    return ViolationText.all(verdict).stream().map(Findings.TopicViolation::detail).toList();
  }

  public static String text(ReportFormat format, Report report) {
    return new String(format.render(report), UTF_8);
  }

  /** Each test case as its name, and the name of the element in it if it did not pass. */
  public static List<String> junitCases(Report report) throws Exception {
    NodeList cases =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(ReportFormat.JUNIT.render(report)))
            .getElementsByTagName("testcase");
    return IntStream.range(0, cases.getLength())
        .mapToObj(i -> (org.w3c.dom.Element) cases.item(i))
        .map(
            one ->
                one.getAttribute("name")
                    + (one.hasChildNodes()
                            && !one.getFirstChild().getNodeName().equals("system-out")
                        ? " " + one.getFirstChild().getNodeName()
                        : ""))
        .toList();
  }

  private static JsonSchema closedSchema() {
    try {
      JsonNode schema =
          new ObjectMapper()
              .readTree(
                  Path.of(System.getProperty("reprise.root"), "docs/report.schema.json").toFile());
      close(schema);
      return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(schema);
    } catch (IOException missing) {
      throw new UncheckedIOException(missing);
    }
  }

  /** The figures beside a violation's kind vary, so objects with a single listed key stay open. */
  private static void close(JsonNode schema) {
    schema.forEach(Reports::close);
    if (schema.path("properties").size() > 1) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
  }
}
