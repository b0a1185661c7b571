package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.text.Decimals;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a topic's values changed over the whole run. Seconds count from the start of the timeline.
 *
 * @param finalOutput whether it is a graph's output that none of its nodes reads
 * @param peaks for each number that differs, where it differs most
 * @param errors for the fields whose rule or size has no place in a series
 */
public record OverRun(
    boolean finalOutput,
    @Nullable WorstFrame worst,
    List<Peak> peaks,
    List<Series> series,
    List<FirstDivergence.Curve> errors) {

  /** What a number takes in JSON, roughly. */
  static final int NUMBER_BYTES = 20;

  /**
   * @param by the field whose difference is greatest here
   * @param moreFields how many differing fields {@code fields} leaves out
   */
  public record WorstFrame(
      String by,
      long frame,
      double seconds,
      List<FirstDivergence.Field> fields,
      int moreFields,
      List<FirstDivergence.Picture> pictures) {}

  /**
   * @param path with the indexes of the element that differs most
   * @param difference the candidate minus the baseline
   */
  public record Peak(
      String field,
      String path,
      long frame,
      double seconds,
      @JsonProperty("recorded") String baseline,
      @JsonProperty("replayed") String candidate,
      double difference) {

    public String shownBaseline() {
      return Decimals.apartFrom(baseline, candidate);
    }

    public String shownCandidate() {
      return Decimals.apartFrom(candidate, baseline);
    }

    /** Such as "0.2 lower". */
    public String change() {
      double size = Math.abs(difference);
      return (size == Math.rint(size) ? Decimals.compact(size) : Decimals.rounded(size))
          + (difference < 0 ? " lower" : " higher");
    }
  }

  /**
   * One number in both runs, thinned so that its peaks remain.
   *
   * @param stream which of the topic's publishers it is of, or empty
   * @param frame null if {@code x} is seconds; else it is the indexes of an array in this frame
   * @param baseline null where that run has no finite number
   */
  public record Series(
      String field,
      String path,
      String stream,
      @Nullable Long frame,
      @Nullable Band band,
      List<Double> x,
      @JsonProperty("recorded") @JsonSetter(contentNulls = Nulls.SET)
          List<@Nullable Double> baseline,
      @JsonProperty("replayed") @JsonSetter(contentNulls = Nulls.SET)
          List<@Nullable Double> candidate) {}

  /** The candidate passes within {@code absolute + relative * |baseline|} of the baseline. */
  public record Band(double absolute, double relative) {
    public double around(double baseline) {
      return absolute + relative * Math.abs(baseline);
    }
  }

  public boolean hasPlots() {
    return !series.isEmpty() || !errors.isEmpty();
  }

  long sizeBytes() {
    return series.stream().mapToLong(one -> 3L * NUMBER_BYTES * one.x().size()).sum()
        + Stream.ofNullable(worst)
            .flatMap(frame -> frame.pictures().stream())
            .mapToLong(picture -> picture.dataBase64().length())
            .sum();
  }

  OverRun withoutFigures() {
    return new OverRun(
        finalOutput,
        worst == null
            ? null
            : new WorstFrame(
                worst.by(),
                worst.frame(),
                worst.seconds(),
                worst.fields(),
                worst.moreFields(),
                List.of()),
        peaks,
        List.of(),
        errors);
  }
}
