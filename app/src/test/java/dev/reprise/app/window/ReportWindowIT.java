package dev.reprise.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.app.demo.Demo;
import dev.reprise.app.session.WindowRequest;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.candidate.cerulion.CerulionRun;
import dev.reprise.engine.candidate.graph.Resim;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportJson;
import dev.reprise.engine.report.Result;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.FrameLocation;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.junit.jupiter.api.Test;

/** Reports in the window: alone, with their runs, from Cerulion, and saved. */
class ReportWindowIT extends WindowFixture {
  private static final String CERULION_REPORT =
      """
      {"passed": false, "node_failures": [], "ticks_replayed": 9, "topics_checked": 1, "topics_passed": 0,
       "violations": [{"topic": "/p/n/out", "detail": "frame 5 differs at byte 18",
         "class": {"kind": "ByteMismatch", "index": 5, "first_diff_byte_offset": 18, "recorded_len": 28, "replayed_len": 28}}],
       "trace_divergence": null, "report_version": 1}
      """;

  @Test
  void showsMoreOfAResimAsItsRunsAreLocated() throws Exception {
    Path workspace =
        record("obstacle_avoidance", "obstacle_avoidance", null, TimeUnit.SECONDS.toNanos(3));
    new Demo(workspace).changeController();
    Path replayed = folder.resolve("replayed.mcap");
    Verdict verdict = Resim.verify(ResimRequest.whole(recording(), workspace, replayed), QUIET);
    Path report = write("artifact/report.json", ReportJson.write(report(verdict, replayed, null)));
    Path kept = Files.move(recording(), folder.resolve("kept.mcap"));
    Path keptReplay = Files.move(replayed, folder.resolve("kept-replay.mcap"));
    write("artifact/base.mcap", "another");

    open(report);
    assertThat(text("#extent"))
        .startsWith("An excerpt")
        .contains("base.mcap has the right name and other content");
    assertOnFrame99();
    assertThat(session.inspection().baseline()).isNull();

    locate(keptReplay);
    locate(write("other.mcap", "another"));
    assertThat(text("#extent")).contains("other.mcap is not what the report was made from");

    open(report);
    locate(kept);
    assertThat(text("#extent"))
        .startsWith("The whole recording")
        .contains("replayed.mcap was not found");
    assertOnFrame99();
    assertThat(session.inspection().selection().event().index()).isEqualTo(99);

    locate(keptReplay);
    assertThat(text("#extent")).startsWith("The whole comparison");
    assertOnFrame99();
    assertThat(session.inspection().verdict().violations()).isEqualTo(verdict.violations());
  }

  @Test
  void judgesADiffByTheCarriedRulesAndKeepsTheBannerWhenTheyAreEdited() throws Exception {
    Path report = write("report.json", ReportJson.write(diff(0.5, "0.75")));
    Files.delete(folder.resolve("rules.yaml"));
    open(report);
    assertThat(text("#badge")).isEqualTo("PASS · exit 0");
    assertThat(text("#extent")).startsWith("The whole comparison");
    assertThat(session.inspection().verdict().passed()).isTrue();

    interact(() -> session.tolerances().typeYaml(""));
    await(() -> text("#extent").endsWith("give DATA DIVERGED · exit 1 · unsaved rules."));
    assertThat(text("#badge")).isEqualTo("PASS · exit 0");

    interact(session.tolerances()::undo);
    interact(
        () -> session.opener().open(DiffRequest.plain(recording(), folder.resolve("second.mcap"))));
    await(() -> text("#badge").equals("DATA DIVERGED · exit 1"));
  }

  @Test
  void doesNotUseRunsThatContradictTheReport() throws Exception {
    ObjectNode json = ReportJson.write(diff(0.5, "0.25"));
    json.withObjectProperty("reprise").put("tolerance_text", rules("9"));
    open(write("report.json", json));
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    assertThat(text("#extent")).contains("second.mcap is not used", "they give exit 0");
    assertThat(session.inspection().verdict()).isNull();
  }

  @Test
  void offersASuitesRecordingsWorstFirstAndShowsAnError() throws Exception {
    CheckReport broken =
        Report.ofFailure(
            new RepriseException(ExitCode.NODE_FAILED, "no build\nN.java:3: oops"),
            Provenance.UNKNOWN);
    ObjectNode suite =
        ReportJson.write(
            new SuiteReport(
                Result.of(ExitCode.NODE_FAILED, "", null),
                new SuiteReport.Scope("runs", null, SuiteReport.Plan.UNKNOWN, null, null),
                List.of(),
                null,
                List.of(
                    new SuiteReport.Entry("drifts", diff(0.5, "0.25")),
                    new SuiteReport.Entry("breaks", broken))));
    open(write("suite.json", suite));
    assertThat(text("#badge")).isEqualTo("NODE FAILED · exit 3");
    assertThat(session.status().log().lines()).contains("N.java:3: oops");

    List<MenuItem> choices = lookup("#suite").<MenuButton>query().getItems();
    assertThat(choices)
        .map(MenuItem::getText)
        .containsExactly("NODE FAILED · exit 3   breaks", "DATA DIVERGED · exit 1   drifts");
    interact(choices.getLast()::fire);
    await(() -> text("#frame-heading").startsWith("/p/n/out · frame 5"));
    assertThat(text("#suite-outcome")).endsWith("exit 3");

    suite.withObjectProperty("reprise").put("exit_code", 2).put("summary", "shard 2 is missing");
    open(write("suite.json", suite));
    assertThat(text("#sentence")).isEqualTo("shard 2 is missing");

    open(write("package.json", "{\"name\": \"other\"}"));
    assertThat(text("#sentence")).contains("package.json", "no report");
  }

  @Test
  void opensCerulionsReportOnTheFailingFieldOfAFittingRecording() throws Exception {
    open(write("theirs.json", CERULION_REPORT));
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    locate(bag(folder.resolve("short.mcap"), 3, 0));
    assertThat(text("#extent")).contains("short.mcap is not used: it has 3 frame(s)");

    locate(bag(recording(), 9, 0));
    await(() -> session.frames().location().equals(new FrameLocation("y", Side.BASELINE, 18)));
    assertThat(text("#frame-heading")).startsWith("/p/n/out · frame 5");
    assertThat(text("#extent")).contains("nothing proves");
  }

  @Test
  void runsCerulionInItsWorkspace() throws Exception {
    write("rust/graphs/g.yaml", "");
    write("rust/nodes/n/Cargo.toml", "");
    bag(recording(), 9, 0);
    interact(
        () ->
            session.opener().start(new WindowRequest(recording(), folder.resolve("rust"), false)));
    await(() -> text("#badge").equals("NOT JUDGED"));
    ObjectNode theirs = Json.parseObject(CERULION_REPORT.getBytes(UTF_8)).orElseThrow();

    cerulion = (_, _, _) -> new CerulionRun(ExitCode.DATA_DIVERGED, "", theirs, false);
    run();
    await(() -> text("#frame-heading").startsWith("/p/n/out · frame 5"));
    assertThat(session.frames().pair().isPaired()).isFalse();

    theirs.putObject("trace_divergence").put("detail", "a fire is late");
    cerulion =
        (_, replayFile, _) -> {
          bag(replayFile, 9, 0.5);
          return new CerulionRun(ExitCode.SCHEDULE_DIVERGED, "", theirs, true);
        };
    run();
    await(() -> session.frames().pair().isPaired());
    assertThat(text("#badge")).isEqualTo("SCHEDULE DIVERGED · exit 6");
    assertThat(session.inspection().findings())
        .map(Finding::title)
        .containsExactly("The schedule", "/p/n/out");
    Path replayed = replayFile();

    cerulion = (_, _, _) -> new CerulionRun(ExitCode.SIGN_IN_NEEDED, "sign in", null, false);
    run();
    assertThat(text("#badge")).isEqualTo("SIGN IN NEEDED · exit 7");
    assertThat(replayed).doesNotExist();
  }

  @Test
  void savesTheComparisonOnScreenAndNeverOverARecording() throws Exception {
    DiffRequest pair =
        DiffRequest.plain(bag(recording(), 9, 0), bag(folder.resolve("second.mcap"), 9, 0.5));
    interact(() -> session.opener().open(pair));
    await(() -> session.tolerances().analysisProperty().get() != null);
    assertThat(save(pair.candidate(), ReportFormat.JSON))
        .startsWith("Not saved")
        .contains("is a recording");
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");

    Path saved = folder.resolve("saved.json");
    assertThat(save(saved, ReportFormat.JSON)).startsWith("Report saved");
    open(saved);
    assertThat(text("#extent")).startsWith("The whole comparison");
    await(() -> !session.tolerances().busyProperty().get());
    save(folder.resolve("saved.html"), ReportFormat.HTML);
    assertThat(folder.resolve("saved.html")).content().contains("<html", "/p/n/out");
  }

  private void assertOnFrame99() throws Exception {
    await(() -> session.frames().pair().isPaired());
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    assertThat(text("#frame-heading")).contains("frame 99", "first differs at byte 32");
    assertThat(selectedField()).isEqualTo("x");
  }

  private void open(Path report) throws Exception {
    interact(() -> session.opener().open(report));
    await(() -> !session.checks().busyProperty().getValue());
  }

  private void locate(Path run) throws Exception {
    interact(() -> session.reports().locate(run));
    await(() -> !session.checks().busyProperty().getValue());
  }

  private String save(Path target, ReportFormat format) throws Exception {
    interact(() -> session.exports().saveReport(target, format));
    await(() -> !session.checks().busyProperty().getValue());
    return text("#notice");
  }

  private CheckReport diff(double drift, String threshold) throws IOException {
    Path second = bag(folder.resolve("second.mcap"), 9, drift);
    Path rules = write("rules.yaml", rules(threshold));
    DiffRequest pair =
        new DiffRequest(
            bag(recording(), 9, 0),
            second,
            List.of(),
            List.of(),
            Map.of(),
            DiffRequest.PairBy.TIME,
            DiffRequest.DEFAULT_WINDOW_NS,
            0,
            null,
            false,
            Map.of(),
            new Strictness(false, 0));
    try (Diff diff = Diff.open(pair, TypeCatalog.builtIn(), QUIET)) {
      return report(diff.judgeBy(rules), second, rules);
    }
  }

  private static String rules(String threshold) {
    return "topics: {/p/n/out: {fields: {y: {kind: max_abs, threshold: " + threshold + "}}}}\n";
  }

  private CheckReport report(Verdict verdict, Path candidate, Path rules) {
    return Report.of(
        verdict,
        new Provenance(
            recording(), candidate, null, rules, Provenance.UNKNOWN.commands(), List.of()));
  }

  /** Vectors whose y drifts from frame 5 on. */
  private static Path bag(Path file, int frames, double drift) {
    Encoder encoder = new CdrEncoder(TypeCatalog.builtIn().resolve("geometry_msgs/Vector3"));
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      int channel =
          writer.addChannel("/p/n/out", encoder.messageEncoding(), encoder.schema(), Map.of());
      for (int i = 0; i < frames; i++) {
        byte[] data = encoder.encode(new Object[] {1.0, i < 5 ? 2.0 : 2 + drift, 3.0}, 0, 0);
        writer.write(channel, i, TimeUnit.SECONDS.toNanos(i), 0, MemorySegment.ofArray(data));
      }
      String graph =
          """
          name: g
          prefix: p
          nodes: [{id: n, type: n, outputs: [{name: out, schema: geometry_msgs/Vector3}]}]
          """;
      writer.attach("graph.yaml", "application/yaml", 0, graph.getBytes(UTF_8));
      writer.finish();
    }
    return file;
  }

  private Path write(String name, Object content) throws IOException {
    OutputFiles.replace(folder.resolve(name), content.toString().getBytes(UTF_8));
    return folder.resolve(name);
  }
}
