package dev.reprise.engine.runtime.scheduler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Time is driven by hand. A fire is written "node@due(positions read)". */
class SchedulerTest {
  private final List<Graph.Node> nodes = new ArrayList<>();
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final List<String> fires = new ArrayList<>();
  private Scheduler scheduler;

  private static Declaration.Input in(String topic) {
    return in(topic, 10, false, 0, false);
  }

  private static Declaration.Input in(
      String topic, int depth, boolean block, long sampleNs, boolean optional) {
    return new Declaration.Input(topic, "T", "", depth, block, sampleNs, optional);
  }

  private static Declaration.Trigger trigger(
      Declaration.Policy policy, long intervalNs, String... inputs) {
    return new Declaration.Trigger(policy, intervalNs, List.of(inputs), 0);
  }

  private static Declaration.Trigger every(long periodNs) {
    return trigger(Declaration.Policy.PERIOD, periodNs);
  }

  private static Declaration.Trigger on(String input) {
    return trigger(Declaration.Policy.DATA, Long.MAX_VALUE, input);
  }

  /** Every node publishes once a fire, on a topic named as itself. */
  private void node(String id, Declaration.Trigger trigger, Declaration.Input... inputs) {
    nodes.add(
        new Graph.Node(
            id,
            id,
            Stream.of(inputs).map(input -> new Graph.Input(input.name(), input.name())).toList(),
            List.of(new Graph.Output("out", "T", id)),
            Map.of()));
    declarations.put(
        id,
        new Declaration(List.of(inputs), List.of(new Declaration.Output("out", "T", "")), trigger));
  }

  private static Frame frame(String topic, long timeNs) {
    return new Frame(
        new Channel(0, topic, "", null, Map.of()),
        0,
        timeNs,
        timeNs,
        MemorySegment.NULL,
        Frame.NOT_STORED);
  }

  private List<String> step(long clockNs, String... arrivals) {
    return run(
        new Step(
            clockNs,
            Stream.of(arrivals).map(topic -> frame(topic, clockNs)).toList(),
            List.of(),
            Map.of()));
  }

  private List<String> run(Step step) {
    if (scheduler == null) {
      Map<String, NodeBody> bodies = new HashMap<>();
      nodes.forEach(
          node ->
              bodies.put(
                  node.id(),
                  (_, clockNs, dueNs, inputs) -> {
                    fires.add(
                        node.id()
                            + "@"
                            + dueNs
                            + inputs.stream()
                                .map(input -> input == null ? "-" : "" + input.position())
                                .collect(joining(",", "(", ")")));
                    return new NodeBody.Result(List.of(frame(node.id(), clockNs)), 0, null);
                  }));
      Wiring wiring = Wiring.of(new Graph("g", "g", nodes), declarations);
      scheduler =
          new Scheduler(
              wiring,
              bodies,
              0,
              new TraceLog(
                  List.of(frame(Reserved.TRACE, 0).channel(), frame(Reserved.SIGNALS, 0).channel()),
                  _ -> {}));
    }
    fires.clear();
    assertThat(scheduler.run(step)).isNull();
    return fires;
  }

  @Test
  void levelsRunInOrderAndMissedPeriodsCatchUp() {
    node("b", on("a"), in("a"));
    node("a", every(10));
    assertThat(step(9)).isEmpty();
    assertThat(step(25)).containsExactly("a@10()", "a@20()", "b@25(0)", "b@25(1)");
    assertThat(scheduler.nextDueNs()).isEqualTo(30);
  }

  @Test
  void aLatestValueIsHeldAndOneFromTheSameLevelArrivesNextStep() {
    node("a", every(20));
    node("b", every(10), in("a"));
    assertThat(step(10)).isEmpty();
    assertThat(step(20)).containsExactly("a@20()");
    assertThat(step(30)).containsExactly("b@30(0)");
    assertThat(step(40)).containsExactly("a@40()", "b@40(0)");
    assertThat(step(50)).containsExactly("b@50(1)");
  }

  @Test
  void triggersWaitForARequiredInputButNotForAnOptionalOne() {
    node("a", on("x"), in("x"), in("y"));
    node("b", on("x"), in("x"), in("y", 10, false, 0, true));
    assertThat(step(1, "x")).containsExactly("b@1(0,-)");
    assertThat(scheduler.starvedNodes()).containsExactly("a");
    assertThat(step(2, "y", "y")).containsExactly("a@2(0,1)");
  }

  @Test
  void aFullQueueDropsItsOldest() {
    node("a", on("x"), in("x", 2, false, 0, false));
    assertThat(step(1, "x", "x", "x")).containsExactly("a@1(1)", "a@1(2)");
    assertThat(scheduler.drops()).containsExactly(new QueueDrops("a", "x", "x", 1, 0));
  }

  @Test
  void aBlockingQueueDefersItsProducerAndLosesNothing() {
    node("a", every(10));
    node("b", on("a"), in("a", 1, true, 0, false));
    assertThat(step(30)).containsExactly("a@10()", "b@30(0)");
    assertThat(step(31)).containsExactly("a@20()", "b@31(1)");
    assertThat(scheduler.nextDueNs()).isEqualTo(40);
    assertThat(scheduler.drops()).isEmpty();
  }

  @Test
  void samplingAcceptsFramesFarEnoughApart() {
    node("a", on("x"), in("x", 10, false, 10, false));
    assertThat(step(1, "x")).containsExactly("a@1(0)");
    assertThat(step(10, "x")).isEmpty();
    assertThat(step(11, "x")).containsExactly("a@11(2)");
  }

  @Test
  void aThrottleDefersFiresAndAsksForAStep() {
    node(
        "a",
        new Declaration.Trigger(Declaration.Policy.DATA, Long.MAX_VALUE, List.of("x"), 10),
        in("x"));
    assertThat(step(1, "x", "x")).containsExactly("a@1(0)");
    assertThat(scheduler.nextDueNs()).isEqualTo(11);
    assertThat(step(11)).containsExactly("a@11(1)");
    assertThat(scheduler.nextDueNs()).isEqualTo(Scheduler.NEVER);
  }

  @Test
  void syncDropsWhatIsLeftBehindAndPrefersTheTighterSet() {
    node("a", trigger(Declaration.Policy.SYNC, 10, "x", "y"), in("x"), in("y"));
    step(1, "x");
    step(20, "x");
    step(24, "x");
    assertThat(step(25, "y")).containsExactly("a@25(2,0)");
    assertThat(scheduler.drops()).containsExactly(new QueueDrops("a", "x", "x", 0, 2));
  }

  @Test
  void syncKeepsALooserSetWhereTheTighterWouldCostALaterOne() {
    node("a", trigger(Declaration.Policy.SYNC, 10, "x", "y"), in("x"), in("y"));
    step(20, "x");
    step(24, "x");
    assertThat(step(25, "y", "y")).containsExactly("a@25(0,0)", "a@25(1,1)");
  }

  @Test
  void unboundedSyncPairsHoweverFarApart() {
    node("a", trigger(Declaration.Policy.SYNC, Long.MAX_VALUE, "x", "y"), in("x"), in("y"));
    step(1, "x");
    assertThat(step(1_000_000_000_000L, "y")).containsExactly("a@1000000000000(0,0)");
  }

  @Test
  void severalSignalsGiveOneFire() {
    node("a", trigger(Declaration.Policy.EXTERNAL, Long.MAX_VALUE));
    assertThat(run(new Step(5, List.of(), List.of("a", "a"), Map.of()))).containsExactly("a@5()");
    assertThat(step(6)).isEmpty();
  }

  @Test
  void aCycleOfTriggersIsRefused() {
    node("a", on("b"), in("b"));
    node("b", on("a"), in("a"));
    assertThatThrownBy(() -> step(1))
        .hasMessageContaining("trigger each other for ever: a -> b -> a");
  }
}
