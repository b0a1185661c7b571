package dev.reprise.views.model;

import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.TopicFields;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.report.CheckReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/**
 * What is being looked at. Baseline, candidate and verdict change separately, and lanes, findings
 * and selection follow before the call returns, so the caller may then close what it replaced.
 */
public final class Inspection {
  private final ReadOnlyObjectWrapper<@Nullable IndexedRecording> baseline =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable Candidate> candidate =
      new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable Verdict> verdict = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<List<Lane>> lanes = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<List<Finding>> findings =
      new ReadOnlyObjectWrapper<>(List.of());
  private final SharedSelection selection = new SharedSelection();
  private long originNs;
  private List<String> topicOrder = List.of();
  private Map<String, BitSet> provisional = Map.of();

  /** The selection in a run that was closed, to restore in the next. Its lane must not be read. */
  private @Nullable EventRef displaced;

  public Inspection() {
    selection
        .eventProperty()
        .addListener((_, _, event) -> displaced = event == null ? displaced : null);
  }

  public ReadOnlyObjectProperty<@Nullable IndexedRecording> baselineProperty() {
    return baseline.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable Candidate> candidateProperty() {
    return candidate.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<@Nullable Verdict> verdictProperty() {
    return verdict.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<List<Lane>> lanesProperty() {
    return lanes.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<List<Finding>> findingsProperty() {
    return findings.getReadOnlyProperty();
  }

  /**
   * Runs the action when another file becomes the baseline, but not when the same is read again.
   */
  public void onAnotherRecording(Runnable action) {
    baseline
        .map(run -> Objects.requireNonNull(run).recording().path())
        .subscribe(
            new Consumer<@Nullable Path>() {
              private @Nullable Path last;

              @Override
              public void accept(@Nullable Path path) {
                if (path != null && last != null && !path.equals(last)) {
                  action.run();
                }
                last = path == null ? last : path;
              }
            });
  }

  public @Nullable IndexedRecording baseline() {
    return baseline.get();
  }

  public @Nullable Candidate candidate() {
    return candidate.get();
  }

  public @Nullable Verdict verdict() {
    return verdict.get();
  }

  public List<Lane> lanes() {
    return lanes.get();
  }

  public List<Finding> findings() {
    return findings.get();
  }

  public SharedSelection selection() {
    return selection;
  }

  public Optional<TopicLane> topic(String name) {
    return lanes().stream()
        .filter(lane -> lane instanceof TopicLane && lane.name().equals(name))
        .map(TopicLane.class::cast)
        .findFirst();
  }

  /** Where the ruler reads zero, on the baseline's clock. */
  public long originNs() {
    return originNs;
  }

  /** A time on the baseline's clock as the ruler counts it, such as "3.102 s". */
  public String time(long timeNs) {
    return Wording.time(timeNs, originNs);
  }

  /** How the verdict paired the elements of a topic's arrays. */
  public ArrayKeys arrayKeys(String topic) {
    Verdict judged = verdict();
    return judged == null ? ArrayKeys.NONE : new ArrayKeys(judged.pairs().matching(topic));
  }

  public Vocabulary words() {
    IndexedRecording recording = baseline();
    return recording == null ? Vocabulary.GRAPH : recording.index().words();
  }

  /** What a run is called on screen. */
  public static String nameOf(Side side) {
    return side == Side.BASELINE ? "baseline" : "candidate";
  }

  /** A difference is called a cause only where replayed steps show that it is one. */
  public String nameOf(Mark mark) {
    Verdict judged = verdict();
    return switch (mark) {
      case CAUSE -> {
        if (judged == null) {
          yield provisional.isEmpty() ? "named in the report" : "differs so far";
        }
        yield judged.stepsReplayed() > 0 ? "cause" : "differs";
      }
      case DOWNSTREAM -> "downstream";
      case MISSING -> "missing";
      case EXTRA -> "extra";
      case RETIMED -> "other rate";
      case TOLERATED -> judged == null ? "within tolerance" : howTolerated(judged);
      case LEFT_OUT -> "left out";
    };
  }

  /** Frames that are only reordered or encoded otherwise pass without any tolerance. */
  private static String howTolerated(Verdict judged) {
    List<TopicFields> passing =
        judged.topics().stream()
            .filter(topic -> !topic.marks().tolerated().isEmpty())
            .map(TopicResult::fields)
            .toList();
    if (passing.stream().allMatch(fields -> fields.encodingOnlyFrames() == 0)) {
      return "within tolerance";
    }
    return passing.stream().allMatch(fields -> fields.changed().isEmpty())
        ? "same values"
        : "differs and passes";
  }

  /** A lone recording is the baseline. */
  public @Nullable IndexedRecording run(Side side) {
    Candidate second = candidate();
    if (side == Side.BASELINE) {
      return baseline();
    }
    return second == null ? null : second.run();
  }

  /** The rank whose steps count: under free-run that of the selected lane, and otherwise 0. */
  public int rankInView() {
    IndexedRecording recording = baseline();
    EventRef event = selection.event();
    if (recording == null || event == null || !recording.index().isFreeRun()) {
      return 0;
    }
    return event.lane() instanceof NodeLane node
        ? node.rank()
        : recording.index().rankOf(event.lane().name());
  }

  /** Starts afresh, on the first frame of the first topic that has one. */
  public void showBaseline(@Nullable IndexedRecording recording) {
    selection.select(null);
    selection.point(FrameLocation.NONE);
    displaced = null;
    provisional = Map.of();
    verdict.set(null);
    candidate.set(null);
    baseline.set(recording);
    rebuild();
    lanes().stream()
        .filter(lane -> lane.events(Side.BASELINE).size() > 0)
        .findFirst()
        .ifPresent(lane -> selection.select(new EventRef(lane, Side.BASELINE, 0)));
  }

  /** Drops the verdict, which was about another candidate. */
  public void showCandidate(@Nullable Candidate run) {
    verdict.set(null);
    candidate.set(run);
    rebuild();
  }

  /** As {@link #showCandidate}, for the same run at another time. No lane changes its place. */
  public void moveCandidate(Candidate moved) {
    List<String> order = topicOrder;
    showCandidate(moved);
    topicOrder = order;
  }

  /** Keeps both runs and the selection. */
  public void showVerdict(@Nullable Verdict judged) {
    provisional = Map.of();
    verdict.set(judged);
    rebuild();
  }

  /**
   * Marks the baseline frames that differ so far in a run, by topic, in place of the last call's.
   * Only the findings change: lanes and selection stay the same objects. It does nothing while a
   * verdict is shown.
   */
  public void showProvisional(Map<String, BitSet> differingBaselineFrames) {
    if (verdict() == null && !differingBaselineFrames.equals(provisional)) {
      Map<String, BitSet> copy = new HashMap<>();
      differingBaselineFrames.forEach((topic, frames) -> copy.put(topic, (BitSet) frames.clone()));
      provisional = copy;
      findings.set(markProvisionally(lanes()));
    }
  }

  /** Lists a report's findings until the lanes change, and without a verdict marks their frames. */
  public void showReported(List<Finding> reported) {
    for (Finding finding : reported) {
      if (verdict() == null
          && finding.event() instanceof EventRef(TopicLane topic, Side _, int index)) {
        BitSet first = new BitSet();
        first.set(index);
        topic.markProvisionally(first);
      }
    }
    findings.set(reported);
  }

  /** Earliest first, since that is the likeliest cause. */
  private List<Finding> markProvisionally(List<Lane> marked) {
    List<Finding> found = new ArrayList<>();
    for (Lane lane : marked) {
      if (lane instanceof TopicLane topic) {
        BitSet differing = provisional.getOrDefault(topic.name(), new BitSet());
        topic.markProvisionally(differing);
        if (!differing.isEmpty()) {
          found.add(Finding.provisional(topic, differing));
        }
      }
    }
    found.sort(
        Comparator.comparingLong(
            finding -> finding.event() == null ? Long.MAX_VALUE : finding.event().timeNs()));
    return List.copyOf(found);
  }

  /**
   * Selects a baseline frame if there is one, and the value in a field of it that differs most.
   *
   * @param field a path, with or without indexes; empty for the whole message
   */
  public void selectFrame(String topic, long baselineIndex, String field) {
    topic(topic)
        .map(lane -> EventRef.at(lane, Side.BASELINE, baselineIndex))
        .ifPresent(frame -> selection.select(frame, field));
  }

  public void selectFirstDivergence() {
    findings().stream()
        .filter(finding -> finding.event() != null)
        .findFirst()
        .ifPresent(finding -> finding.selectIn(selection));
  }

  private void rebuild() {
    IndexedRecording recording = baseline();
    Verdict judged = verdict();
    EventRef before = selection.event() == null ? displaced : selection.event();
    List<Lane> rebuilt =
        recording == null
            ? List.of()
            : Lanes.of(recording.index(), candidate(), judged, topicOrder);
    originNs =
        recording == null
            ? 0
            : RunSpan.of(
                    Stream.concat(
                            Stream.of(recording.index().steps()),
                            rebuilt.stream().map(lane -> lane.events(Side.BASELINE)))
                        .toList())
                .originNs();
    List<Finding> found =
        judged == null
            ? markProvisionally(rebuilt)
            : new ReportFindings(
                    CheckReport.of(judged), rebuilt, originNs, judged.subject().changes())
                .all();
    // Causes come first in a run's first verdict, and no lane moves while its tolerances are
    // edited.
    topicOrder =
        judged == null
            ? List.of()
            : rebuilt.stream().filter(TopicLane.class::isInstance).map(Lane::name).toList();
    lanes.set(rebuilt);
    findings.set(found);
    if (before != null) {
      Lane lane = rebuilt.stream().filter(before.lane()::isSameAs).findFirst().orElse(null);
      EventRef after = lane == null ? null : EventRef.at(lane, before.side(), before.index());
      displaced = after == null ? before : null;
      selection.select(after);
    }
  }
}
