package dev.reprise.engine.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.reprise.engine.base.files.Unsigned;
import dev.reprise.engine.compare.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of the frames.
 *
 * @param topics causes, then downstream topics, then those that passed
 * @param requirements the tolerance file's checks, in its order
 */
public record Compared(
    @Nullable Timeline timeline,
    List<TopicReport> topics,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Track> tracks,
    @JsonSetter(nulls = Nulls.FAIL) TypeAttachments typeAttachments,
    @JsonProperty("checks") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<RequirementReport> requirements) {
  static final Compared NOTHING = of(List.of());

  /**
   * @param scheduleAt where the schedules part, from 0 to 1
   */
  public record Timeline(@Unsigned long startNs, long durationNs, @Nullable Double scheduleAt) {}

  /** For each run, the attachments that define its Cerulion frames: Base64 by name. */
  public record TypeAttachments(
      @JsonProperty("recorded") Map<String, String> baseline,
      @JsonProperty("replayed") Map<String, String> candidate) {}

  public static Compared of(List<TopicReport> topics) {
    return new Compared(
        null, topics, List.of(), new TypeAttachments(Map.of(), Map.of()), List.of());
  }

  static Compared of(Verdict verdict) {
    return new Compared(
        null,
        verdict.topics().stream().map(topic -> TopicReport.of(topic, verdict.evidence())).toList(),
        List.of(),
        NOTHING.typeAttachments,
        RequirementReport.all(verdict));
  }

  public Compared with(List<TopicReport> topics) {
    return new Compared(timeline, topics, tracks, typeAttachments, requirements);
  }

  Compared within(long budgetBytes) {
    long trackBytes = tracks.stream().mapToLong(Track::sizeBytes).sum();
    boolean tracksFit = trackBytes <= budgetBytes / 2;
    long remainingBytes = budgetBytes - (tracksFit ? trackBytes : 0);
    List<TopicReport> kept = new ArrayList<>();
    for (TopicReport topic : topics) {
      OverRun overRun = topic.overRun();
      if (overRun != null) {
        overRun = overRun.sizeBytes() <= remainingBytes ? overRun : overRun.withoutFigures();
        remainingBytes -= overRun.sizeBytes();
      }
      FirstDivergence first = topic.first();
      if (first != null) {
        long pictureBytes =
            first.pictures().stream().mapToLong(picture -> picture.dataBase64().length()).sum();
        boolean picturesFit = pictureBytes <= remainingBytes;
        remainingBytes -= picturesFit ? pictureBytes : 0;
        boolean framesFit = first.frameBytes() <= remainingBytes;
        remainingBytes -= framesFit ? first.frameBytes() : 0;
        first = first.keeping(framesFit, picturesFit);
      }
      kept.add(topic.with(first, overRun, topic.lane()));
    }
    return new Compared(
        timeline, kept, tracksFit ? tracks : List.of(), typeAttachments, requirements);
  }
}
