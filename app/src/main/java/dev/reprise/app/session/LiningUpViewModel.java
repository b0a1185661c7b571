package dev.reprise.app.session;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.Candidate;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** How two recordings are lined up. Each change compares them again, and keeps the selection. */
public final class LiningUpViewModel {
  private final RunsViewModel runs;
  private final CheckViewModel checks;
  private final StatusViewModel status;
  private final ReadOnlyStringWrapper problem = new ReadOnlyStringWrapper("");

  /** The candidate as it lay before the drag that is going on. */
  private @Nullable Candidate dragged;

  LiningUpViewModel(RunsViewModel runs, CheckViewModel checks, StatusViewModel status) {
    this.runs = runs;
    this.checks = checks;
    this.status = status;
    runs.diffProperty().subscribe(() -> problem.set(""));
  }

  /** Null unless two recordings are compared. */
  public ReadOnlyObjectProperty<@Nullable DiffRequest> requestProperty() {
    return runs.diffProperty();
  }

  /** Why the text that was last typed is not in force; or empty. */
  public ReadOnlyStringProperty problemProperty() {
    return problem.getReadOnlyProperty();
  }

  public String text(PairingOption option) {
    DiffRequest request = runs.diff();
    return request == null ? "" : option.textIn(request);
  }

  /** The baseline's topics that have a first message to align on. */
  public List<String> topics() {
    IndexedRecording baseline = runs.inspection().baseline();
    return baseline == null
        ? List.of()
        : baseline.index().topics().entrySet().stream()
            .filter(topic -> topic.getValue().size() > 0)
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
  }

  public void set(PairingOption option, String typed) {
    DiffRequest request = runs.diff();
    problem.set("");
    try {
      if (request != null && !option.setIn(request, typed).equals(request)) {
        compare(option.setIn(request, typed));
      }
    } catch (RepriseException unusable) {
      problem.set(unusable.getMessage());
    }
  }

  public void reset() {
    DiffRequest request = runs.diff();
    if (request != null) {
      compare(DiffRequest.plain(request.baseline(), request.candidate()));
    }
  }

  public boolean canDrag() {
    return runs.diff() != null
        && runs.inspection().candidate() != null
        && !checks.busyProperty().getValue();
  }

  /** Shows the candidate this much later than where the drag began, with no verdict. */
  public void dragBy(long shiftNs) {
    Candidate from = dragged == null ? requireNonNull(runs.inspection().candidate()) : dragged;
    dragged = from;
    runs.inspection()
        .moveCandidate(
            new Candidate(from.run(), from.toBaselineClockNs() + shiftNs, from.baselineTopics()));
    status.setOutdated(true);
    status.show(
        "LINING UP",
        "Offset " + Seconds.text(shifted(shiftNs).offsetNs()) + " s. Let go to compare.");
  }

  /** Ends a drag. The timeline shows log times, so the runs are then paired by those. */
  public void dropAt(long shiftNs) {
    dragged = null;
    compare(shifted(shiftNs));
  }

  private DiffRequest shifted(long shiftNs) {
    DiffRequest request = requireNonNull(runs.diff());
    long offsetNs = request.pairBy() == DiffRequest.PairBy.STAMP ? 0 : request.offsetNs();
    return PairingOption.OFFSET.setIn(
        PairingOption.PAIR_BY.setIn(request, DiffRequest.PairBy.TIME.name()),
        Seconds.text(offsetNs + shiftNs));
  }

  private void compare(DiffRequest request) {
    runs.setDiff(request);
    checks.run(false);
  }
}
