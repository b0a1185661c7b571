package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.BoxIou;
import dev.reprise.engine.compare.metric.Boxes;
import dev.reprise.engine.compare.metric.CompoundMetric;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.ProcessSubject;
import dev.reprise.engine.compare.verdict.RecordingSubject;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.compare.verdict.Violation;
import dev.reprise.engine.compare.verdict.Violation.ByteMismatch;
import dev.reprise.engine.compare.verdict.Violation.ExtraMessages;
import dev.reprise.engine.compare.verdict.Violation.ExtraTopic;
import dev.reprise.engine.compare.verdict.Violation.MissingMessages;
import dev.reprise.engine.compare.verdict.Violation.MissingTopic;
import dev.reprise.engine.compare.verdict.Violation.RecordSideTapLoss;
import dev.reprise.engine.compare.verdict.Violation.SchemaMismatch;
import dev.reprise.engine.compare.verdict.Violation.StepMismatch;
import dev.reprise.engine.compare.verdict.Violation.ToleranceExceeded;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Violations in words: Cerulion's where it has some for a graph's resim, and ours elsewhere. */
public final class ViolationText {
  private ViolationText() {}

  /** Those of each topic, and then those of the recording as a whole. */
  public static List<Findings.TopicViolation> all(Verdict verdict) {
    List<Findings.TopicViolation> all = new ArrayList<>();
    boolean inResimWords =
        switch (verdict.subject()) {
          case GraphSubject _ -> true;
          case DiffSubject _, ProcessSubject _, RecordingSubject _ -> false;
        };
    for (TopicResult topic : verdict.topics()) {
      for (Violation found : topic.violations()) {
        String detail = inResimWords ? ofResim(found, topic) : plain(found, topic);
        all.add(new Findings.TopicViolation(topic.topic(), found, detail));
      }
    }
    for (RecordSideTapLoss loss : verdict.recordingViolations()) {
      String detail =
          inResimWords
              ? resimLoss(loss, Violation.WHOLE_RECORDING, "recording")
              : plainLoss(loss, "the recording");
      all.add(new Findings.TopicViolation(Violation.WHOLE_RECORDING, loss, detail));
    }
    return all;
  }

  private static String plain(Violation violation, TopicResult result) {
    String topic = result.topic();
    return switch (violation) {
      case MissingTopic _ ->
          "only the baseline has " + topic + ", with " + result.baselineFrames() + " frame(s)";
      case ExtraTopic _ ->
          "only the candidate has " + topic + ", with " + result.candidateFrames() + " frame(s)";
      case MissingMessages missing ->
          counts(result)
              + unpaired(missing.unpaired(), "dropped, first the baseline's", missing.firstIndex());
      case ExtraMessages extra ->
          counts(result)
              + unpaired(extra.unpaired(), "inserted, first the candidate's", extra.firstIndex());
      case ByteMismatch(long index, int offset, int baseline, int candidate) ->
          "frame "
              + index
              + " of "
              + topic
              + " differs at byte "
              + offset
              + (baseline == candidate
                  ? ""
                  : " (baseline " + baseline + " bytes, candidate " + candidate + ")");
      case StepMismatch(long index, long baseline, long candidate) ->
          "frame " + index + " of " + topic + " " + Explanation.moved(baseline, candidate);
      case SchemaMismatch(int changes) -> schema(result, changes);
      case RecordSideTapLoss loss -> plainLoss(loss, topic);
      case ToleranceExceeded exceeded -> plainExceeded(exceeded, result);
      case Violation.Unknown _ -> topic + " differs";
    };
  }

  private static String counts(TopicResult topic) {
    return topic.topic()
        + " has "
        + topic.baselineFrames()
        + " frame(s) in the baseline and "
        + topic.candidateFrames()
        + " in the candidate";
  }

  private static String unpaired(@Nullable Long frames, String how, @Nullable Long firstIndex) {
    return frames == null ? "" : "; " + frames + " frame(s) " + how + " frame " + firstIndex;
  }

  private static String schema(TopicResult topic, int changes) {
    List<SchemaChange> all = topic.fields().schemaChanges();
    // Where the tolerances ignore some of the changes, the first may be one of those.
    if (all.size() != changes) {
      return "the schema of "
          + topic.topic()
          + " has "
          + changes
          + " change(s) that no rule ignores";
    }
    SchemaChange first = all.getFirst();
    return "the schema of "
        + topic.topic()
        + " differs: "
        + (first.field().isEmpty() ? "" : "field '" + first.field() + "' ")
        + first.describe()
        + (changes > 1 ? ", and " + (changes - 1) + " more change(s)" : "");
  }

  private static String plainLoss(RecordSideTapLoss loss, String ofWhat) {
    return "the recorder lost "
        + lost(loss)
        + " of "
        + ofWhat
        + ", so it cannot be compared in full";
  }

  private static String lost(RecordSideTapLoss loss) {
    return loss.sequenceAnomaly() ? "an unknown number of frames" : loss.framesLost() + " frame(s)";
  }

  private static String plainExceeded(ToleranceExceeded exceeded, TopicResult topic) {
    RuleResult applied = appliedRule(exceeded, topic);
    String worst;
    if (exceeded.worstValue() != null) {
      worst = applied.describeWorst();
    } else if (!applied.problem().isEmpty()) {
      worst = "the values cannot be compared. " + applied.problem();
    } else if (applied.rule().metric() instanceof BoxIou && !exceeded.overflow()) {
      worst =
          "the values cannot be compared (another length, a NaN, a box with no area, over "
              + Boxes.MOST_BOXES
              + " boxes that differ, or a frame that does not decode)";
    } else {
      worst =
          exceeded.overflow()
              ? "the metric overflows"
              : "the values cannot be compared (another length, a NaN, or a frame that does not"
                  + " decode)";
    }
    Rule rule = applied.rule();
    return (exceeded.field().isEmpty() ? "" : "field '" + exceeded.field() + "' of ")
        + topic.topic()
        + " fails "
        + (rule.metric() instanceof CompoundMetric || !rule.metric().settings().isEmpty()
            ? rule.describe()
            : exceeded.metric() + " " + Decimals.compact(bound(exceeded)))
        + (applied.statistic() == null ? " at frame " : ", worst at frame ")
        + exceeded.worstFrame()
        + ": "
        + worst;
  }

  private static RuleResult appliedRule(ToleranceExceeded exceeded, TopicResult topic) {
    return topic.rules().stream()
        .filter(rule -> rule.failedFrames() > 0 && ToleranceExceeded.of(rule).equals(exceeded))
        .findFirst()
        .orElseThrow();
  }

  private static double bound(ToleranceExceeded exceeded) {
    return requireNonNullElse(exceeded.threshold(), Double.POSITIVE_INFINITY);
  }

  /** These are kept to the letter, since scripts that were written for Cerulion match them. */
  private static String ofResim(Violation violation, TopicResult result) {
    String on = " on '" + result.topic() + "'";
    return switch (violation) {
      case MissingTopic _ ->
          "recorded " + result.baselineFrames() + " frame(s) but replay produced NONE" + on;
      case ExtraTopic _ ->
          "replay produced "
              + result.candidateFrames()
              + " frame(s)"
              + on
              + " but the bag has no channel for it";
      case MissingMessages _, ExtraMessages _ ->
          "recorded "
              + result.baselineFrames()
              + " frame(s), replay produced "
              + result.candidateFrames()
              + on;
      case ByteMismatch(long index, int offset, int baseline, int candidate) ->
          "frame "
              + index
              + " differs at byte "
              + offset
              + on
              + " (recorded "
              + baseline
              + " B, replayed "
              + candidate
              + " B)";
      case RecordSideTapLoss loss -> resimLoss(loss, result.topic(), "topic");
      case ToleranceExceeded exceeded
          when !(appliedRule(exceeded, result).rule().metric() instanceof CompoundMetric) ->
          "field '%s' exceeded the %s tolerance%s: %s vs threshold %s (worst at frame %s)"
              .formatted(
                  exceeded.field(),
                  exceeded.metric(),
                  on,
                  resimWorst(exceeded),
                  Decimals.plain(bound(exceeded)),
                  exceeded.worstFrame());
      default -> plain(violation, result);
    };
  }

  private static String resimLoss(RecordSideTapLoss loss, String topic, String scope) {
    return "record-side tap loss (%s lost at record) on '%s' — byte-exact verification impossible on this %s"
        .formatted(lost(loss), topic, scope);
  }

  private static String resimWorst(ToleranceExceeded exceeded) {
    if (exceeded.worstValue() != null) {
      return "worst value " + Decimals.plain(exceeded.worstValue());
    }
    return exceeded.overflow()
        ? "numeric overflow computing " + exceeded.metric()
        : "worst frame structurally incomparable (length mismatch / NaN / ragged bbox / decode"
            + " failure)";
  }
}
