package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.compare.verdict.Deviation;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.FieldSummary;
import dev.reprise.engine.compare.verdict.FrameMarks;
import dev.reprise.engine.compare.verdict.RuleResult;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a report stores of one topic.
 *
 * @param counts null where the frames were not counted, as in Cerulion's report
 * @param undecodable why frames were compared as bytes
 * @param deviations how the failing fields differ, by what they mean
 * @param notes those of the report's notes that are about this topic
 * @param ofOtherNodes the first divergence of each further node that writes the topic
 * @param overRun null without evidence, and where nothing differs
 * @param lane the timeline in equal slots, as {@link Lanes} writes it; empty without evidence
 */
public record TopicReport(
    @JsonProperty("topic") String name,
    boolean passed,
    @JsonUnwrapped @Nullable Counts counts,
    @JsonSetter(nulls = Nulls.SET) @Nullable String undecodable,
    List<SchemaChange> schemaChanges,
    @JsonInclude(Include.NON_EMPTY) List<Deviation> deviations,
    List<ChangedField> changedFields,
    List<AppliedRule> rules,
    List<String> unchangedFields,
    @JsonInclude(Include.NON_EMPTY) List<String> notes,
    @JsonProperty("first_divergence") @Nullable FirstDivergence first,
    @JsonProperty("other_divergences") @JsonInclude(Include.NON_EMPTY)
        List<FirstDivergence> ofOtherNodes,
    @JsonInclude(Include.NON_NULL) @Nullable OverRun overRun,
    @JsonInclude(Include.NON_EMPTY) String lane) {

  /** Jackson makes counts of zero where a report has none. */
  public TopicReport {
    counts = Counts.NONE.equals(counts) ? null : counts;
  }

  /**
   * @param extent the counts in words
   */
  public record Counts(
      String extent,
      @JsonProperty("recorded_frames") long baselineFrames,
      @JsonProperty("replayed_frames") long candidateFrames,
      @JsonInclude(Include.NON_DEFAULT) long pairedFrames,
      long divergedFrames,
      long missingFrames,
      long extraFrames,
      long leftOutFrames,
      long toleratedFrames,
      long encodingOnlyFrames) {
    private static final Counts NONE = new Counts("", 0, 0, 0, 0, 0, 0, 0, 0, 0);

    static Counts of(TopicResult topic) {
      FrameMarks marks = topic.marks();
      return new Counts(
          Explanation.extent(topic),
          topic.baselineFrames(),
          topic.candidateFrames(),
          topic.pairedFrames(),
          topic.divergedFrames(),
          marks.missing().cardinality(),
          marks.extra().cardinality(),
          marks.leftOutFrames(),
          marks.tolerated().cardinality(),
          topic.fields().encodingOnlyFrames());
    }

    public long unpairedFrames() {
      return missingFrames + extraFrames;
    }
  }

  /**
   * How one field differs over the whole topic.
   *
   * @param worstDifference null where some difference is not a number
   */
  public record ChangedField(
      String field,
      FieldDifference.Kind kind,
      long frames,
      @Nullable Double worstDifference,
      long worstFrame,
      @JsonProperty("first_recorded") String firstBaseline,
      @JsonProperty("first_replayed") String firstCandidate) {
    static ChangedField of(FieldSummary field) {
      return new ChangedField(
          field.field(),
          field.kind(),
          field.frames(),
          Json.finite(field.worstDelta()),
          field.worstIndex(),
          field.first().baselineText(),
          field.first().candidateText());
    }
  }

  /**
   * What one rule made of one field.
   *
   * @param bound null where there is no finite one; likewise {@code worstValue}
   */
  public record AppliedRule(
      String field,
      String metric,
      @Nullable Double bound,
      @Nullable Double worstValue,
      long worstFrame,
      long absorbedFrames,
      long failedFrames) {
    static AppliedRule of(RuleResult result) {
      return new AppliedRule(
          result.field(),
          result.rule().metric().spelling(),
          Json.finite(result.rule().bound()),
          Json.finite(result.worstValue()),
          result.worstIndex(),
          result.absorbedFrames(),
          result.failedFrames());
    }
  }

  static TopicReport of(TopicResult topic, Evidence evidence) {
    TopicFields fields = topic.fields();
    Evidence.Topic shown = evidence.topics().get(topic.topic());
    return new TopicReport(
        topic.topic(),
        topic.passed(),
        Counts.of(topic),
        fields.undecodable().isEmpty() ? null : fields.undecodable(),
        fields.schemaChanges(),
        shown == null ? List.of() : shown.deviations(),
        fields.changed().stream().map(ChangedField::of).toList(),
        topic.rules().stream().map(AppliedRule::of).toList(),
        fields.unchanged(),
        shown == null ? List.of() : shown.notes(),
        topic.first() == null ? null : FirstDivergence.of(topic.first()),
        topic.ofOtherNodes().stream().map(FirstDivergence::of).toList(),
        null,
        "");
  }

  /** One of which no more is known. */
  public static TopicReport failed(String name, @Nullable FirstDivergence first) {
    return new TopicReport(
        name, false, null, null, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(),
        first, List.of(), null, "");
  }

  /** The counts, which are zero where the report has none. */
  public Counts frames() {
    return requireNonNullElse(counts, Counts.NONE);
  }

  TopicReport with(@Nullable FirstDivergence first, @Nullable OverRun overRun, String lane) {
    return new TopicReport(
        name,
        passed,
        counts,
        undecodable,
        schemaChanges,
        deviations,
        changedFields,
        rules,
        unchangedFields,
        notes,
        first,
        ofOtherNodes,
        overRun,
        lane);
  }
}
