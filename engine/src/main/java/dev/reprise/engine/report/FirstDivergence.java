package dev.reprise.engine.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.Evidence;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.compare.verdict.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first frame at which a topic fails, with the evidence for it.
 *
 * @param unjudged whether state that was not restored may explain it
 * @param moreFields how many differing fields {@code fields} leaves out
 * @param where the frame, step and node in words
 * @param detail what differs, in words
 * @param at its place on the timeline, from 0 to 1
 */
@JsonPropertyOrder("cause")
public record FirstDivergence(
    Role role,
    boolean unjudged,
    List<String> downstreamOf,
    @JsonProperty("recorded") @Nullable StoredFrame baseline,
    @JsonProperty("replayed") @Nullable StoredFrame candidate,
    @JsonProperty("first_diff_byte_offset") @Nullable Integer byteOffset,
    List<Field> fields,
    @JsonInclude(Include.NON_DEFAULT) int moreFields,
    String where,
    String detail,
    @JsonInclude(Include.NON_NULL) @Nullable Double at,
    @JsonInclude(Include.NON_NULL) @Nullable Bytes bytes,
    List<Curve> curves,
    List<Picture> pictures) {
  private static final int FIELDS_KEPT = 32;

  /** Earlier releases stored no role, and said "cause" even where no trace showed it. */
  public FirstDivergence {
    if (role == null) {
      StoredFrame frame = baseline == null ? candidate : baseline;
      boolean traced = frame != null && frame.step() != null && frame.nodeId() != null;
      Role byInputs = downstreamOf.isEmpty() ? Role.CAUSE : Role.DOWNSTREAM;
      role = traced && !unjudged ? byInputs : Role.UNKNOWN;
    }
  }

  /** One field's two values, exactly. */
  public record Field(
      String path,
      FieldDifference.Kind kind,
      @JsonProperty("recorded") String baseline,
      @JsonProperty("replayed") String candidate) {
    static Field of(FieldDifference field) {
      return new Field(field.path(), field.kind(), field.baselineText(), field.candidateText());
    }

    public String shownBaseline() {
      return Decimals.apartFrom(baseline, candidate);
    }

    public String shownCandidate() {
      return Decimals.apartFrom(candidate, baseline);
    }

    public String describe() {
      return "field '"
          + path
          + "': baseline "
          + shownBaseline()
          + ", candidate "
          + shownCandidate();
    }
  }

  /** A stretch of both frames around the first differing byte. */
  public record Bytes(
      int offset,
      @JsonProperty("recorded_hex") @JsonSetter(nulls = Nulls.SET) @Nullable String baselineHex,
      @JsonProperty("replayed_hex") @JsonSetter(nulls = Nulls.SET) @Nullable String candidateHex) {}

  /**
   * A field's error over the whole topic.
   *
   * @param metric null for the absolute difference
   * @param worst for each run of {@code framesPerPoint} frames; null where one is incomparable
   */
  public record Curve(
      String field,
      @JsonSetter(nulls = Nulls.SET) @Nullable String metric,
      @Nullable Double bound,
      long framesPerPoint,
      long frames,
      @JsonSetter(contentNulls = Nulls.SET) List<@Nullable Double> worst) {
    static Curve of(String field, Evidence.ErrorCurve curve, long frames) {
      Rule rule = curve.rule();
      List<@Nullable Double> worst = new ArrayList<>();
      Arrays.stream(curve.worst())
          .limit(Math.ceilDiv(frames, curve.framesPerPoint()))
          .forEach(value -> worst.add(Json.finite(value)));
      return new Curve(
          field,
          rule == null ? null : rule.metric().spelling(),
          rule == null ? null : Json.finite(rule.bound()),
          curve.framesPerPoint(),
          frames,
          worst);
    }
  }

  public record Picture(String caption, String mediaType, String dataBase64) {}

  static FirstDivergence of(Divergence first) {
    return new FirstDivergence(
        first.role(),
        first.unjudged(),
        first.downstreamOf(),
        StoredFrame.of(first.baseline()),
        StoredFrame.of(first.candidate()),
        first.firstDifferingByte() < 0 ? null : Integer.valueOf(first.firstDifferingByte()),
        first.fields().stream().limit(FIELDS_KEPT).map(Field::of).toList(),
        Math.max(0, first.fields().size() - FIELDS_KEPT),
        Explanation.where(first),
        Explanation.what(first),
        null,
        null,
        List.of(),
        List.of());
  }

  /** One that another program found, of which only its place is known. */
  public static FirstDivergence at(
      @Nullable StoredFrame baseline,
      @Nullable StoredFrame candidate,
      @Nullable Integer byteOffset,
      String where,
      String detail) {
    return new FirstDivergence(
        Role.UNKNOWN,
        false,
        List.of(),
        baseline,
        candidate,
        byteOffset,
        List.of(),
        0,
        where,
        detail,
        null,
        null,
        List.of(),
        List.of());
  }

  public @Nullable StoredFrame frame(Side side) {
    return side == Side.BASELINE ? baseline : candidate;
  }

  /** "cause", "downstream of ...", "not judged", or empty where no trace shows which. */
  public String describeRole() {
    return switch (role) {
      case CAUSE -> "cause";
      case DOWNSTREAM -> "downstream of " + String.join(", ", downstreamOf);
      case UNKNOWN -> unjudged ? "not judged" : "";
    };
  }

  /** The role as format 1 first had it. The key is left out where the role is unknown. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  @JsonInclude(Include.NON_NULL)
  @Nullable Boolean cause() {
    return role == Role.UNKNOWN ? null : Boolean.valueOf(role == Role.CAUSE);
  }

  long frameBytes() {
    return Stream.concat(Stream.ofNullable(baseline), Stream.ofNullable(candidate))
        .mapToLong(frame -> requireNonNullElse(frame.length(), 0))
        .sum();
  }

  FirstDivergence keeping(boolean wholeFrames, boolean allPictures) {
    return withEvidence(
        wholeFrames || baseline == null ? baseline : baseline.withoutData(),
        wholeFrames || candidate == null ? candidate : candidate.withoutData(),
        at,
        bytes,
        curves,
        allPictures ? pictures : List.of());
  }

  FirstDivergence withEvidence(
      @Nullable StoredFrame baseline,
      @Nullable StoredFrame candidate,
      @Nullable Double at,
      @Nullable Bytes bytes,
      List<Curve> curves,
      List<Picture> pictures) {
    return new FirstDivergence(
        role,
        unjudged,
        downstreamOf,
        baseline,
        candidate,
        byteOffset,
        fields,
        moreFields,
        where,
        detail,
        at,
        bytes,
        curves,
        pictures);
  }
}
