package dev.reprise.engine.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.recording.trace.ReplayedNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExecutionTest {
  @Test
  void aNodeThatAnyShardFiredIsNotNamed() {
    Execution idle = of(new ReplayedNode("g", "a", "t", false, true, true));
    Execution busy = of(new ReplayedNode("g", "a", "t", true, false, false));

    assertThat(idle.plus(idle).unexecuted().nodes()).containsExactly(new Unexecuted.Node("g", "a"));
    assertThat(idle.plus(busy).unexecuted().warnings()).isEmpty();
    assertThat(busy.plus(idle).unexecuted().warnings()).isEmpty();
  }

  @Test
  void anotherNodeOfItsTypeTriesItsCodeButNotItsParameters() {
    Execution twin = of(new ReplayedNode("h", "a", "t", true, true, false));

    assertThat(
            of(new ReplayedNode("g", "a", "t", false, true, false)).plus(twin).unexecuted().nodes())
        .isEmpty();
    assertThat(
            of(new ReplayedNode("g", "a", "t", false, false, true)).plus(twin).unexecuted().nodes())
        .hasSize(1);
  }

  @Test
  void aLineIsNamedIfItChangedForAShardThatRunsItAndEveryShardMissedIt() {
    Execution one = of(new Execution.Lines(true, List.of(1, 2, 3), List.of(1, 2, 3, 5, 6, 9)));
    Execution other = of(new Execution.Lines(true, List.of(5), List.of(2, 3, 5, 6, 9)));
    Execution elsewhere = of(new Execution.Lines(false, List.of(9), List.of(1, 2, 3, 5, 6, 9)));

    for (Execution all :
        List.of(one.plus(other).plus(elsewhere), elsewhere.plus(other).plus(one))) {
      assertThat(all.unexecuted().warnings())
          .containsExactly("changed lines that no recording executed: a.py:2-3, 5");
    }
  }

  @Test
  void aShardWithoutCoverageMayHaveExecutedAnyLine() {
    Execution all = of(new Execution.Lines(true, List.of(1), List.of(1))).plus(Execution.UNKNOWN);

    assertThat(all.unexecuted().lines()).isEmpty();
    assertThat(all.gaps()).singleElement().asString().contains("only some shards");
  }

  private static Execution of(ReplayedNode node) {
    return new Execution(List.of(node), true, List.of(), false, Map.of(), List.of());
  }

  private static Execution of(Execution.Lines lines) {
    return new Execution(List.of(), true, List.of(), true, Map.of("a.py", lines), List.of());
  }
}
