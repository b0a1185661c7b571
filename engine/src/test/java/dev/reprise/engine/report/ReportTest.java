package dev.reprise.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.FrameTimes;
import dev.reprise.engine.report.cerulion.CerulionReport;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String IMAGE =
      "uint32 height\nuint32 width\nstring encoding\nuint32 step\nuint8[] data";

  @TempDir Path root;

  @Test
  void thePageStaysUnderTwoMegabytesAndSaysWhatItLeftOut() throws IOException {
    Random random = new Random(6);
    for (String run : List.of("a", "b")) {
      try (Bag bag = new Bag(root.resolve(run + ".mcap"))) {
        for (int topic = 0; topic < 400; topic++) {
          String name = "/" + "<&>".repeat(100) + topic;
          int side = topic < 8 ? 400 : 2;
          byte[] pixels = new byte[side * side * 3];
          random.nextBytes(pixels);
          bag.topic(name, IMAGE).add(name, topic, side, side, "rgb8", side * 3, pixels);
        }
      }
    }
    CheckReport report = diff();
    String page = Reports.text(ReportFormat.HTML, report);
    assertThat(page.getBytes(UTF_8).length).isLessThan(2_000_000);
    assertThat(page).contains("data:image/jpeg", "more topic(s) fail").doesNotContain("<&>");
    assertThat(Reports.text(ReportFormat.MARKDOWN, report))
        .hasSizeLessThan(5000)
        .contains("and 395 more");

    Report suite =
        new SuiteReport(
            Result.of(ExitCode.DATA_DIVERGED, "", null),
            new SuiteReport.Scope("", null, SuiteReport.Plan.UNKNOWN, null, null),
            List.of(),
            null,
            Collections.nCopies(500, new SuiteReport.Entry("x".repeat(5000), report)));
    assertThat(ReportFormat.HTML.render(suite).length).isLessThan(2_000_000);
    assertThat(ReportFormat.MARKDOWN.render(suite).length).isLessThan(65_000);
  }

  @Test
  void aFrameTooLargeToCarryStillShowsItsBytes() throws IOException {
    for (String run : List.of("a", "b")) {
      byte[] data = new byte[9 << 20];
      data[8_000_000] = (byte) run.charAt(0);
      try (Bag bag = new Bag(root.resolve(run + ".mcap"))) {
        bag.topic("/t", "uint8[] data").add("/t", 0, (Object) data);
      }
    }
    JsonNode first = Reports.json(diff()).at("/reprise/topics/0/first_divergence");
    int inStretch =
        2 * (first.path("first_diff_byte_offset").asInt() - first.at("/bytes/offset").asInt());
    assertThat(first.at("/recorded/data_base64").isNull()).isTrue();
    assertThat(first.at("/bytes/recorded_hex").asText().substring(inStretch)).startsWith("6100");
    assertThat(first.at("/bytes/replayed_hex").asText().substring(inStretch)).startsWith("6200");
  }

  @Test
  void oneBadFrameAmongThousandsShowsInTheCurveAndTheLane() throws Exception {
    List<Object[]> baseline = IntStream.range(0, 5000).mapToObj(_ -> new Object[] {1.0}).toList();
    List<Object[]> candidate =
        IntStream.range(0, 5000).mapToObj(i -> new Object[] {i == 3750 ? 3.0 : 1.25}).toList();
    TwoRuns runs = new TwoRuns(root, "float64 x", baseline, candidate);
    String rules = "default_metric: {kind: max_abs, threshold: 0.5}";
    Report report =
        Report.of(
            runs.judge(rules),
            Check.of(runs.request, CheckOptions.of(null, null)).provenance(List.of()));
    JsonNode ours = Reports.json(report).path("reprise");
    JsonNode curve = ours.at("/topics/0/first_divergence/curves/0");
    assertThat(curve.path("worst").get(3750 / curve.path("frames_per_point").asInt()).asDouble())
        .isEqualTo(2);
    assertThat(curve.path("worst").valueStream().filter(value -> value.asDouble() != 0.25))
        .hasSize(1);
    assertThat(ours.at("/topics/0/lane").asText()).matches("~{150}x~{49}");
    assertThat(ours.path("tolerance_text").asText()).isEqualTo(rules);
    assertThat(Reports.junitCases(report)).containsExactly("/t failure", "schedule skipped");
  }

  @Test
  void aCerulionPassThatComparedNothingReadsAsNoPass() throws IOException {
    Path file =
        Files.writeString(
            root.resolve("r.json"),
            "{\"passed\": true, \"violations\": [], \"topics_checked\": 0, \"topics_passed\": 0,"
                + " \"report_version\": 1}");
    assertThat(ReportFile.read(file).whole().exitCode()).isEqualTo(ExitCode.REFUSED);
  }

  @Property(tries = 150, seed = "6")
  void textStaysText(@ForAll("hostile") String text) throws Exception {
    Report plain = reportWith("word");
    Report hostile = reportWith("w" + text + "w");
    assertThat(markup(hostile)).isEqualTo(markup(plain));
    assertThat(Reports.junitCases(hostile)).hasSameSizeAs(Reports.junitCases(plain));
    assertThat(Reports.text(ReportFormat.HTML, hostile).replaceAll("[^<>\"]", ""))
        .isEqualTo(Reports.text(ReportFormat.HTML, plain).replaceAll("[^<>\"]", ""));
  }

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.of(
            "`",
            "```",
            "\n",
            "\r",
            "# ",
            "<img src=x>",
            "[a](b)",
            "\"",
            "]]>",
            "\\",
            "*",
            "\0",
            "\uffff",
            "\ud800",
            "{{name}}",
            " ",
            "&")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 100, seed = "6")
  void sampledTimesAreExactAtASteadyRate(@ForAll @IntRange(min = 1, max = 9000) int frames) {
    FrameTimes.Builder times = new FrameTimes.Builder();
    IntStream.range(0, frames)
        .forEach(index -> times.add(1_700_000_000_000_000_000L + 1024L * index));
    FrameTimes built = times.build();
    assertThat(
            IntStream.range(0, frames)
                .filter(index -> built.timeNs(index) != 1_700_000_000_000_000_000L + 1024L * index))
        .isEmpty();
  }

  private static Report reportWith(String text) {
    ObjectNode theirs = Json.object().put("passed", false);
    theirs
        .putArray("node_failures")
        .addObject()
        .put("node_id", text)
        .put("reason", text)
        .put("stack_trace", text);
    theirs.putArray("violations").addObject().put("topic", text).put("detail", text);
    theirs.putArray("env_divergence").addObject().put("detail", text);
    theirs.putObject("trace_divergence").put("detail", text);
    return CerulionReport.of(
        theirs,
        null,
        new Provenance(
            null, null, null, null, new Provenance.Commands(text, text, text), List.of(text)));
  }

  /** The elements that a Markdown reader makes of the report. */
  private static List<String> markup(Report report) {
    String html =
        HtmlRenderer.builder()
            .build()
            .render(Parser.builder().build().parse(Reports.text(ReportFormat.MARKDOWN, report)));
    return Pattern.compile("<[^>]*>")
        .matcher(html)
        .results()
        .map(java.util.regex.MatchResult::group)
        .toList();
  }

  private CheckReport diff() {
    DiffRequest request = DiffRequest.plain(root.resolve("a.mcap"), root.resolve("b.mcap"));
    return Report.of(
        TwoRuns.diff(request, null),
        Check.of(request, CheckOptions.of(null, null)).provenance(List.of()));
  }
}
