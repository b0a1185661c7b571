package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.LocalPaths;
import dev.reprise.engine.compare.pair.Side;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file beside a delivery log: a JSON report with the keys of Cerulion's verdict in front. */
public final class DeliveryVerdict {
  public static final String SUFFIX = ".verdict.json";

  private record Head(
      String verdict,
      String log,
      @Nullable String process,
      @Nullable Boolean logComplete,
      @Nullable Culprit culprit,
      @Nullable InputMismatch inputMismatch,
      @Nullable String refused) {}

  public record Culprit(
      String node,
      String topic,
      @JsonProperty("window") long step,
      @Nullable String field,
      String what) {}

  public record InputMismatch(String what) {}

  private DeliveryVerdict() {}

  public static Path beside(Path log) {
    return log.resolveSibling(log.getFileName() + SUFFIX);
  }

  /** Whether the log has a verdict beside it that is no older than itself. */
  public static boolean isCurrentFor(Path log) {
    return Files.isRegularFile(beside(log))
        && beside(log).toFile().lastModified() >= log.toFile().lastModified();
  }

  public static ObjectNode running(Path log) {
    return Json.object()
        .put("verdict", "running")
        .put("log", LocalPaths.fromHere().reachable(log.toString()));
  }

  public static ObjectNode of(Path log, CheckReport report) {
    Inputs.RosProcess process = report.inputs().process();
    Findings.Schedule mismatch = report.findings().schedule();
    String state =
        switch (report.exitCode()) {
          case PASS ->
              Match.of(report.compared().topics()) == Match.WITHIN_TOLERANCE
                  ? "within_tolerance"
                  : "identical";
          case DATA_DIVERGED -> "diverged";
          case SCHEDULE_DIVERGED -> "input_mismatch";
          case NODE_FAILED -> process != null && process.stuck() ? "watchdog" : "crashed";
          default -> process == null || process.logComplete() ? "refused" : "log_exhausted_early";
        };
    Head head =
        new Head(
            state,
            log.toString(),
            process == null ? null : process.name(),
            process == null ? null : Boolean.valueOf(process.logComplete()),
            report.topics().stream().findFirst().flatMap(DeliveryVerdict::culprit).orElse(null),
            mismatch == null ? null : new InputMismatch(mismatch.detail()),
            state.equals("refused") ? report.error() : null);
    return new PortableReport(report).rewrite(ReportJson.tree(head).setAll(report.toJson()));
  }

  private static Optional<Culprit> culprit(ReportedTopic topic) {
    return topic
        .frame(Side.BASELINE)
        .or(() -> topic.frame(Side.CANDIDATE))
        .map(
            frame ->
                new Culprit(
                    requireNonNullElse(frame.nodeId(), NodeFailure.UNKNOWN_NODE),
                    topic.name(),
                    requireNonNullElse(frame.step(), 0L),
                    topic.fields().map(FirstDivergence.Field::path).findFirst().orElse(null),
                    topic.first().orElseThrow().detail()));
  }
}
