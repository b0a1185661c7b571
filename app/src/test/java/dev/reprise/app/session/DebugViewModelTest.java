package dev.reprise.app.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.mcap.Compression;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DebugViewModelTest extends SessionFixture {
  @Test
  void debuggingTheSelectedFrameStopsInItsFireAndKeepsTheVerdict() throws Exception {
    Path workspace = workspace();
    Files.writeString(
        workspace.resolve("graphs/g.yaml"),
        "nodes: [{id: count, type: count, outputs: [{name: out, schema: std_msgs/Float64}]}]");
    Path source = Files.createDirectory(workspace.resolve("nodes/count")).resolve("Count.java");
    String code =
        """
        import dev.reprise.node.*;
        import std_msgs.msg.Float64;
        public class Count implements Node {
          final Output<Float64> out;
          public Count(Setup node) {
            out = node.output("out", Float64.class);
            node.trigger(Trigger.everyMillis(10));
          }
          public void tick(Tick tick) { out.publish(Float64.builder().data(%s)); }
        }
        """;
    Files.writeString(source, code.formatted("tick.step()"));
    Path baseline = folder.resolve("base.mcap");
    var _ =
        new GraphRun(
                new Workspace(workspace),
                "g",
                true,
                null,
                baseline,
                Compression.NONE,
                0,
                100_000_000,
                RunPlan.DEFAULT_NODE_TIMEOUT_NS)
            .run(new RunControl(_ -> {}, _ -> {}));
    Files.writeString(source, code.formatted("Math.min(5, tick.step())"));
    session.opener().start(new WindowRequest(baseline, workspace, true));
    settle();
    assertThat(badge()).isEqualTo(DIVERGED);

    session.debug().debug();
    runUiUntil(
        () -> session.debug().command().isPresent() || !session.checks().busyProperty().getValue());
    assertThat(badge()).isEqualTo("DEBUGGING");
    assertThat(session.status().bannerProperty().get().sentence()).contains("'count' at step 6");
    assertThat(notice()).contains("jdb -attach 127.0.0.1:");

    session.checks().cancel();
    assertThat(badge()).isEqualTo(DIVERGED);
    assertThat(session.debug().command()).isEmpty();
    assertThat(notice()).doesNotContain("jdb");
  }
}
