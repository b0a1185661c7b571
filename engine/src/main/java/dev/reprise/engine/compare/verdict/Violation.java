package dev.reprise.engine.compare.verdict;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.trace.RecorderHealth;
import java.util.Locale;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a topic fails. A report stores it as a violation's {@code class}, so the names
 * of these records and of their components are format.
 */
@JsonTypeInfo(
    use = JsonTypeInfo.Id.SIMPLE_NAME,
    property = "kind",
    defaultImpl = Violation.Unknown.class)
public sealed interface Violation {
  /** The topic that stands for the recording as a whole. */
  String WHOLE_RECORDING = "(recording)";

  /** Some frames have no partner in the other run. */
  sealed interface Unpaired extends Violation {}

  record MissingTopic() implements Unpaired {}

  record ExtraTopic() implements Unpaired {}

  /**
   * @param unpaired how many frames lack a partner; null where they are simply the last ones
   */
  @JsonInclude(Include.NON_NULL)
  record MissingMessages(
      @JsonProperty("recorded") long baselineFrames,
      @JsonProperty("replayed") long candidateFrames,
      @Nullable Long unpaired,
      @Nullable Long firstIndex)
      implements Unpaired {}

  @JsonInclude(Include.NON_NULL)
  record ExtraMessages(
      @JsonProperty("recorded") long baselineFrames,
      @JsonProperty("replayed") long candidateFrames,
      @Nullable Long unpaired,
      @Nullable Long firstIndex)
      implements Unpaired {}

  record ByteMismatch(
      long index,
      @JsonProperty("first_diff_byte_offset") int byteOffset,
      @JsonProperty("recorded_len") int baselineBytes,
      @JsonProperty("replayed_len") int candidateBytes)
      implements Violation {}

  record StepMismatch(
      long index,
      @JsonProperty("recorded_step") long baselineStep,
      @JsonProperty("replayed_step") long candidateStep)
      implements Violation {}

  record SchemaMismatch(int changes) implements Violation {}

  /**
   * @param sequenceAnomaly whether the loss is unknown rather than counted
   */
  record RecordSideTapLoss(long framesLost, long gapEvents, boolean sequenceAnomaly)
      implements Violation {
    public static RecordSideTapLoss of(RecorderHealth.Loss loss) {
      return new RecordSideTapLoss(loss.framesLost(), loss.gapEvents(), loss.sequenceAnomaly());
    }
  }

  /**
   * @param worstValue null where the worst frame is incomparable, or the metric overflowed
   * @param threshold null for an infinite one
   */
  record ToleranceExceeded(
      String metric,
      String field,
      @JsonInclude(Include.NON_NULL) @Nullable Double worstValue,
      @Nullable Double threshold,
      @JsonProperty("worst_tick") long worstFrame,
      @JsonInclude(Include.NON_DEFAULT) boolean overflow)
      implements Violation {
    public static ToleranceExceeded of(RuleResult result) {
      return new ToleranceExceeded(
          result.rule().metric().spelling(),
          result.field(),
          Json.finite(result.worstValue()),
          Json.finite(result.rule().bound()),
          result.worstIndex(),
          Double.isInfinite(result.worstValue()));
    }
  }

  /** A kind that only Cerulion or a later release writes. */
  record Unknown() implements Violation {}

  /** The first baseline frame that it is about, if it is about any. */
  default OptionalLong baselineFrame() {
    return switch (this) {
      case ByteMismatch bytes -> OptionalLong.of(bytes.index());
      case StepMismatch steps -> OptionalLong.of(steps.index());
      case ToleranceExceeded exceeded -> OptionalLong.of(exceeded.worstFrame());
      case MissingMessages missing ->
          OptionalLong.of(requireNonNullElse(missing.firstIndex(), missing.candidateFrames()));
      case MissingTopic _ -> OptionalLong.of(0);
      case ExtraTopic _, ExtraMessages _, SchemaMismatch _, RecordSideTapLoss _, Unknown _ ->
          OptionalLong.empty();
    };
  }

  /** Such as "byte-mismatch". */
  default String label() {
    return getClass().getSimpleName().replaceAll("\\B([A-Z])", "-$1").toLowerCase(Locale.ROOT);
  }
}
