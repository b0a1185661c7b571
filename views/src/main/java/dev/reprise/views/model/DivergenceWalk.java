package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.TopicReport;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves the selection from one divergence to another. */
public final class DivergenceWalk {
  private final Inspection inspection;
  private final SharedSelection selection;

  public DivergenceWalk(Inspection inspection) {
    this.inspection = inspection;
    selection = inspection.selection();
  }

  /** Where the selected topic is furthest off; failing that, the first topic that differs. */
  public void selectWorst() {
    Verdict judged = inspection.verdict();
    EventRef from = selection.event();
    if (judged == null) {
      return;
    }
    for (TopicReport topic :
        CheckReport.of(judged).compared().topics().stream()
            .sorted(
                Comparator.comparing(any -> from == null || !any.name().equals(from.lane().name())))
            .toList()) {
      Worst worst = Worst.of(topic).orElse(null);
      if (worst != null) {
        inspection.selectFrame(topic.name(), worst.baselineIndex(), worst.field());
        return;
      }
    }
  }

  /**
   * To the selected topic's next stretch of failing frames, and after its last to the next finding.
   */
  public void selectNext() {
    EventRef from = selection.event();
    EventRef within =
        from != null && from.side() == Side.BASELINE && from.lane() instanceof TopicLane topic
            ? EventRef.at(topic, Side.BASELINE, topic.stretchAfter(from.index()))
            : null;
    List<EventRef> firsts = firstEvents();
    if (within != null) {
      selection.select(within);
    } else if (!firsts.isEmpty()) {
      selection.select(firsts.get((placeOfSelection(firsts) + 1) % firsts.size()));
    }
  }

  public void selectPrevious() {
    EventRef from = selection.event();
    EventRef within =
        from != null && from.side() == Side.BASELINE
            ? stretchBefore(from.lane(), from.index())
            : null;
    List<EventRef> firsts = firstEvents();
    if (within != null) {
      selection.select(within);
    } else if (!firsts.isEmpty()) {
      EventRef first =
          firsts.get(Math.floorMod(Math.max(0, placeOfSelection(firsts)) - 1, firsts.size()));
      EventRef last = stretchBefore(first.lane(), Integer.MAX_VALUE);
      selection.select(last == null ? first : last);
    }
  }

  private static @Nullable EventRef stretchBefore(Lane lane, int index) {
    return lane instanceof TopicLane topic
        ? EventRef.at(topic, Side.BASELINE, topic.stretchBefore(index))
        : null;
  }

  private List<EventRef> firstEvents() {
    return inspection.findings().stream()
        .flatMap(finding -> Stream.ofNullable(finding.event()))
        .distinct()
        .toList();
  }

  private int placeOfSelection(List<EventRef> events) {
    EventRef selected = selection.event();
    return selected == null
        ? -1
        : events.stream().map(EventRef::lane).toList().indexOf(selected.lane());
  }
}
