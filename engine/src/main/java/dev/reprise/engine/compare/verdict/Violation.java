package dev.reprise.engine.compare.verdict;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One way in which a topic fails.
 *
 * @param figures the report's further keys for this kind, in their order
 */
public record Violation(String topic, Kind kind, Map<String, Object> figures, String detail) {

  public enum Kind {
    MISSING_TOPIC("MissingTopic"),
    EXTRA_TOPIC("ExtraTopic"),
    MISSING_MESSAGES("MissingMessages"),
    EXTRA_MESSAGES("ExtraMessages"),
    BYTE_MISMATCH("ByteMismatch"),
    STEP_MISMATCH("StepMismatch"),
    SCHEMA_MISMATCH("SchemaMismatch"),
    RECORD_SIDE_TAP_LOSS("RecordSideTapLoss"),
    TOLERANCE_EXCEEDED("ToleranceExceeded");

    private final String reportName;

    Kind(String reportName) {
      this.reportName = reportName;
    }

    public String reportName() {
      return reportName;
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The topic that stands for the recording as a whole. */
  public static final String WHOLE_RECORDING = "(recording)";

  public boolean isAboutUnpairedFrames() {
    return EnumSet.of(
            Kind.MISSING_TOPIC, Kind.EXTRA_TOPIC, Kind.MISSING_MESSAGES, Kind.EXTRA_MESSAGES)
        .contains(kind);
  }

  public static Violation missingTopic(String topic, long baseline) {
    return of(
        topic,
        Kind.MISSING_TOPIC,
        "recorded " + baseline + " frame(s) but replay produced NONE on '" + topic + "'");
  }

  public static Violation extraTopic(String topic, long candidate) {
    return of(
        topic,
        Kind.EXTRA_TOPIC,
        "replay produced "
            + candidate
            + " frame(s) on '"
            + topic
            + "' but the bag has no channel for it");
  }

  public static Violation count(String topic, long baseline, long candidate) {
    return of(
        topic,
        candidate < baseline ? Kind.MISSING_MESSAGES : Kind.EXTRA_MESSAGES,
        "recorded " + baseline + " frame(s), replay produced " + candidate + " on '" + topic + "'",
        "recorded",
        baseline,
        "replayed",
        candidate);
  }

  /** For pairing that can leave a frame without a partner anywhere. */
  public static Violation unpaired(
      String topic, boolean dropped, long baseline, long candidate, long frames, long firstIndex) {
    return of(
        topic,
        dropped ? Kind.MISSING_MESSAGES : Kind.EXTRA_MESSAGES,
        count(topic, baseline, candidate).detail()
            + "; "
            + frames
            + " frame(s) "
            + (dropped ? "dropped" : "inserted")
            + ", first "
            + (dropped ? "the baseline's" : "the candidate's")
            + " frame "
            + firstIndex,
        "recorded",
        baseline,
        "replayed",
        candidate,
        "unpaired",
        frames,
        "first_index",
        firstIndex);
  }

  public static Violation schemaMismatch(String topic, List<SchemaChange> changes) {
    SchemaChange first = changes.getFirst();
    return of(
        topic,
        Kind.SCHEMA_MISMATCH,
        "the schema of '"
            + topic
            + "' differs: "
            + (first.field().isEmpty() ? "" : "field '" + first.field() + "' ")
            + first.describe()
            + (changes.size() > 1 ? ", and " + (changes.size() - 1) + " more change(s)" : ""),
        "changes",
        changes.size());
  }

  public static Violation byteMismatch(
      String topic, FrameRef baseline, FrameRef candidate, int offset) {
    return of(
        topic,
        Kind.BYTE_MISMATCH,
        "frame "
            + baseline.index()
            + " differs at byte "
            + offset
            + " on '"
            + topic
            + "' (recorded "
            + baseline.lengthBytes()
            + " B, replayed "
            + candidate.lengthBytes()
            + " B)",
        "index",
        baseline.index(),
        "first_diff_byte_offset",
        offset,
        "recorded_len",
        baseline.lengthBytes(),
        "replayed_len",
        candidate.lengthBytes());
  }

  public static Violation stepMismatch(String topic, FrameRef baseline, FrameRef candidate) {
    return of(
        topic,
        Kind.STEP_MISMATCH,
        "frame "
            + baseline.index()
            + " on '"
            + topic
            + "' was recorded at step "
            + baseline.step()
            + " but replayed at step "
            + candidate.step(),
        "index",
        baseline.index(),
        "recorded_step",
        baseline.step(),
        "replayed_step",
        candidate.step());
  }

  public static Violation toleranceExceeded(String topic, RuleResult result) {
    Rule rule = result.rule();
    Violation violation =
        of(
            topic,
            Kind.TOLERANCE_EXCEEDED,
            "field '"
                + result.field()
                + "' exceeded the "
                + rule.metric().spelling()
                + " tolerance on '"
                + topic
                + "': "
                + result.describeWorst()
                + " vs threshold "
                + Decimals.plain(rule.bound())
                + " (worst at frame "
                + result.worstIndex()
                + ")",
            "metric",
            rule.metric().spelling(),
            "field",
            result.field(),
            "worst_value",
            result.worstValue(),
            "threshold",
            rule.bound(),
            "worst_tick",
            result.worstIndex());
    if (!Double.isFinite(result.worstValue())) {
      violation.figures().remove("worst_value");
    }
    return violation;
  }

  public static Violation tapLoss(String topic, RecorderHealth.Loss loss) {
    String lost =
        loss.sequenceAnomaly() ? "an unknown number of frames" : loss.framesLost() + " frame(s)";
    String scope = topic.equals(WHOLE_RECORDING) ? "recording" : "topic";
    return of(
        topic,
        Kind.RECORD_SIDE_TAP_LOSS,
        "record-side tap loss ("
            + lost
            + " lost at record) on '"
            + topic
            + "' — byte-exact verification impossible on this "
            + scope,
        "frames_lost",
        loss.framesLost(),
        "gap_events",
        loss.gapEvents(),
        "sequence_anomaly",
        loss.sequenceAnomaly());
  }

  private static Violation of(String topic, Kind kind, String detail, Object... keysAndValues) {
    Map<String, Object> figures = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      figures.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return new Violation(topic, kind, figures, detail);
  }
}
