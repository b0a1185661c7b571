package dev.reprise.engine.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSettingsTest {
  @TempDir Path root;

  @Test
  void aRecordingHoldsNoSecretAndStillShowsThatOneChanged() throws IOException {
    String graph =
        "nodes:\n- {id: a, type: a, outputs: [{name: out, schema: std_msgs/Float64}],"
            + " params: {api_token: SECRET_%s, url: 'ws://me:SECRET_URL@robot'}}\n";
    Bench bench =
        new Bench(root)
            .graph(graph.formatted("OLD"))
            .node(
                "a",
                "Output<Float64> out;",
                "out = node.output(\"out\", Float64.class); node.trigger(Trigger.everyMillis(10));"
                    + " node.params().text(\"api_token\"); node.params().text(\"url\");",
                "out.publish(Float64.builder().data(1));");
    assertThat(bench.record().failure()).isNull();

    assertThat(Files.readString(bench.baseline(), ISO_8859_1)).doesNotContain("SECRET_");
    assertThat(bench.graph(graph.formatted("NEW")).verify().subject().changes())
        .extracting(Change::describe)
        .containsExactly("node 'a': parameter api_token: *** -> ***");
  }

  @Test
  void aDifferenceThatOnlyThePlatformExplainsIsNotToBeAccepted() throws IOException {
    Bench bench =
        new Bench(root).graph("nodes:\n" + Bench.entry("a", "")).source("a", "System.nanoTime()");
    assertThat(bench.record().failure()).isNull();
    assertThat(CheckReport.of(bench.verify()).remarks().acceptable()).isTrue();

    bench.rewrite(_ -> true, (_, text) -> text.replace("\"arch\": \"", "\"arch\": \"other-"));
    CheckReport elsewhere = CheckReport.of(bench.verify());
    assertThat(elsewhere.passed()).isFalse();
    assertThat(elsewhere.remarks().acceptable()).isFalse();
  }

  @Test
  void theHashOfARos2EntryFollowsItsParameterFileButNoSecret() throws IOException {
    Bench bench =
        new Bench(root)
            .graph(
                "nodes:\n"
                    + Bench.entry("a", "/scan")
                    + "- {id: lidar, ros2: {package: p, executable: e, params_file: f.yaml}}\n")
            .write("f.yaml", "hz: 5\npassword: first\n");
    Workspace workspace = new Workspace(root);
    String before = workspace.ros2Hashes("g").get("lidar");

    bench.write("f.yaml", "hz: 5\r\npassword: second\r\n");
    assertThat(workspace.ros2Hashes("g")).containsEntry("lidar", before);
    bench.write("f.yaml", "hz: 6\npassword: second\n");
    assertThat(workspace.ros2Hashes("g").get("lidar")).isNotEqualTo(before);
  }
}
