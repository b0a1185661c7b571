package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Foxglove's own JavaScript reader, which `npm install --prefix .ci` provides, reads what we write.
 */
class ReferenceReaderIT {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"none, cerulion", "zstd, cdr", "lz4, cdr"})
  void readsOurRecordingWithEveryCrcChecked(String compression, String encoding) throws Exception {
    Path modules = Cli.ROOT.resolve(".ci");
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || Files.exists(modules.resolve("node_modules/@mcap/core")),
        "the reference reader is not installed; run: npm install --prefix .ci");
    Cli cli = Cli.inExample("perception", scratch);
    cli.edit("graphs/perception.yaml", "nodes:", "encoding: " + encoding + "\nnodes:");
    cli.run(
            "graph",
            "run",
            "perception",
            "--fast",
            "--duration",
            "10",
            "--record",
            "run.mcap",
            "--compression",
            compression)
        .expect(0);

    String script = Cli.ROOT.resolve("app/src/test/node/read-with-reference.mjs").toString();
    JsonNode theirs =
        cli.run(new ProcessBuilder("node", script, modules.toString(), "run.mcap"))
            .expect(0)
            .json();

    try (Recording ours = Recordings.open(scratch.resolve("run.mcap"))) {
      assertThat(theirs.get("streamed").asLong()).isEqualTo(ours.info().frameCount());
      assertThat(theirs.get("topics")).hasSize(5);
      for (Map.Entry<String, JsonNode> topic : theirs.get("topics").properties()) {
        assertThat(topic.getValue().get("sha256").asText())
            .as(topic.getKey())
            .isEqualTo(hash(ours, topic.getKey()));
      }
    }
    if (encoding.equals("cdr")) {
      assertThat(theirs.get("topics").get("/percep/tracker/tracks").get("last").toString())
          .isEqualTo("{\"x\":3,\"y\":909,\"z\":0}");
      assertThat(
              theirs
                  .get("topics")
                  .get("/percep/detector/detections")
                  .at("/last/scores/1")
                  .asDouble())
          .isEqualTo(0.8);
    }
  }

  private static String hash(Recording recording, String topic) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    try (FrameCursor frames =
        recording.read(FrameOrder.LOG_TIME, channel -> channel.topic().equals(topic))) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        digest.update(frame.bytes());
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
