package dev.reprise.views.model;

import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.verdict.Verdict;
import java.util.List;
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

  /** Starts afresh, on the first frame of the first topic that has one. */
  public void showBaseline(@Nullable IndexedRecording recording) {
    selection.select(null);
    selection.point(Spot.NONE);
    verdict.set(null);
    candidate.set(null);
    baseline.set(recording);
    rebuild();
    lanes().stream()
        .filter(lane -> lane.events(Side.BASELINE).size() > 0)
        .findFirst()
        .ifPresent(lane -> selection.select(new Pick(lane, Side.BASELINE, 0)));
  }

  /** Drops the verdict, which was about another candidate. */
  public void showCandidate(@Nullable Candidate run) {
    verdict.set(null);
    candidate.set(run);
    rebuild();
  }

  /** Keeps both runs and the selection. */
  public void showVerdict(@Nullable Verdict judged) {
    verdict.set(judged);
    rebuild();
  }

  public void selectFirstDivergence() {
    firstPicks().stream().findFirst().ifPresent(selection::select);
  }

  /**
   * To the selected topic's next stretch of failing frames, and after its last to the next finding.
   */
  public void selectNextDivergence() {
    Pick from = selection.pick();
    Pick within =
        from != null && from.side() == Side.BASELINE && from.lane() instanceof TopicLane topic
            ? Pick.at(topic, Side.BASELINE, topic.stretchAfter(from.index()))
            : null;
    List<Pick> firsts = firstPicks();
    if (within != null) {
      selection.select(within);
    } else if (!firsts.isEmpty()) {
      selection.select(firsts.get((placeOfSelection(firsts) + 1) % firsts.size()));
    }
  }

  public void selectPreviousDivergence() {
    Pick from = selection.pick();
    Pick within =
        from != null && from.side() == Side.BASELINE
            ? stretchBefore(from.lane(), from.index())
            : null;
    List<Pick> firsts = firstPicks();
    if (within != null) {
      selection.select(within);
    } else if (!firsts.isEmpty()) {
      Pick first =
          firsts.get(Math.floorMod(Math.max(0, placeOfSelection(firsts)) - 1, firsts.size()));
      Pick last = stretchBefore(first.lane(), Integer.MAX_VALUE);
      selection.select(last == null ? first : last);
    }
  }

  private static @Nullable Pick stretchBefore(Lane lane, int index) {
    return lane instanceof TopicLane topic
        ? Pick.at(topic, Side.BASELINE, topic.stretchBefore(index))
        : null;
  }

  private List<Pick> firstPicks() {
    return findings().stream()
        .flatMap(finding -> Stream.ofNullable(finding.pick()))
        .distinct()
        .toList();
  }

  private int placeOfSelection(List<Pick> picks) {
    Pick selected = selection.pick();
    return selected == null ? -1 : picks.stream().map(Pick::lane).toList().indexOf(selected.lane());
  }

  private void rebuild() {
    IndexedRecording recording = baseline();
    Verdict judged = verdict();
    Pick before = selection.pick();
    lanes.set(recording == null ? List.of() : Lanes.of(recording.index(), candidate(), judged));
    findings.set(judged == null ? List.of() : Finding.of(judged, lanes()));
    if (before != null) {
      Lane lane = lanes().stream().filter(before.lane()::isSameAs).findFirst().orElse(null);
      selection.select(lane == null ? null : Pick.at(lane, before.side(), before.index()));
    }
  }
}
