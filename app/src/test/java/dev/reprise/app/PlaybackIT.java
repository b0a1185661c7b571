package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaybackIT {
  @TempDir Path scratch;
  private final List<Process> servers = new ArrayList<>();

  @AfterEach
  void endServers() {
    servers.forEach(Process::destroyForcibly);
  }

  @Test
  void theNpmClientDecodesCerulionFramesPlayedAndLive() throws Exception {
    Path modules = Cli.ROOT.resolve(".ci");
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || Files.exists(modules.resolve("node_modules/@foxglove/ws-protocol")),
        "the reference client is not installed; run: npm install --prefix .ci");
    Cli cli = Cli.inExample("perception", scratch);
    cli.run("graph", "run", "perception", "--fast", "--duration", "10", "--record", "run.mcap")
        .expect(0);

    JsonNode played =
        watch(
            cli,
            serve(cli, "bag", "play", "run.mcap", "--rate", "40", "--address", "0"),
            "foxglove.websocket.v1");

    assertThat(played.get("topics")).hasSize(4);
    try (Recording recording = Recordings.open(scratch.resolve("run.mcap"))) {
      for (Channel channel : recording.info().channels()) {
        if (!Reserved.isReserved(channel)) {
          JsonNode topic = played.get("topics").get(channel.topic());
          assertThat(channel.messageEncoding()).isEqualTo("cerulion");
          assertThat(topic.get("encoding").asText()).isEqualTo("cdr/ros2msg");
          assertThat(topic.get("count").asLong()).isEqualTo(recording.info().frameCount(channel));
        }
      }
    }
    assertThat(played.get("topics").get("/percep/tracker/tracks").get("last").toString())
        .isEqualTo("{\"x\":3,\"y\":909,\"z\":0}");

    JsonNode live =
        watch(
            cli,
            serve(cli, "graph", "run", "perception", "--duration", "1.5", "--serve", "0"),
            "foxglove.sdk.v1");

    assertThat(
            live.get("topics").get("/percep/detector/detections").at("/last/scores/1").asDouble())
        .isEqualTo(0.8);
  }

  @Test
  void aPlayedRobotFeedsALiveGraphWhoseRecordingVerifies() throws Exception {
    String log = Cli.recording("derived/turtlebot3_ros2");
    Cli cli = Cli.inExample("lidar_guard", scratch);
    String url =
        serve(cli, "bag", "play", log, "--rate", "40", "--duration", "20", "--address", "0");

    assertThat(
            cli.run("graph", "run", "lidar_guard", "--input", url, "--record", "live.mcap")
                .expect(0)
                .err())
        .contains("closed the connection");

    List<String> sent = inputs(log, TimeUnit.SECONDS.toNanos(20));
    assertThat(sent)
        .hasSizeGreaterThan(500)
        .isEqualTo(inputs(scratch.resolve("live.mcap").toString(), Long.MAX_VALUE));

    assertThat(cli.run("live.mcap", "--verify").expect(0).err()).contains("3/3 topic(s)");
  }

  @Test
  void flagsOfTheOtherKindOfPlayAreRefused() throws Exception {
    Cli cli = new Cli(scratch);
    assertThat(cli.run("bag", "play", "run.mcap", "--verify").expect(2).err())
        .contains("--verify can only go with --resim");
    assertThat(cli.run("bag", "play", "run.mcap", "--resim", "all", "--rate", "1").expect(2).err())
        .contains("--rate cannot go with --resim");
  }

  private JsonNode watch(Cli cli, String url, String subprotocol) throws Exception {
    String script = Cli.ROOT.resolve("app/src/test/node/watch-with-reference.mjs").toString();
    JsonNode seen =
        cli.run(
                new ProcessBuilder(
                    "node", script, Cli.ROOT.resolve(".ci").toString(), url, subprotocol))
            .expect(0)
            .json();
    assertThat(seen.get("subprotocol").asText()).isEqualTo(subprotocol);
    assertThat(seen.get("capabilities").toString()).isEqualTo("[\"time\"]");
    assertThat(seen.get("statuses")).isEmpty();
    assertThat(seen.get("framesOffTheClock").asInt()).isZero();
    assertThat(seen.get("code").asInt()).isEqualTo(1000);
    assertThat(servers.getLast().waitFor(Duration.ofMinutes(1))).isTrue();
    assertThat(servers.getLast().exitValue()).isZero();
    return seen;
  }

  /** Starts a command, and returns the address that it says it listens on. */
  private String serve(Cli cli, String... arguments) throws IOException {
    Process server = cli.command(arguments).redirectErrorStream(true).start();
    servers.add(server);
    List<String> said = new ArrayList<>();
    return server
        .inputReader()
        .lines()
        .peek(said::add)
        .filter(line -> line.contains("ws://"))
        .findFirst()
        .map(line -> line.substring(line.indexOf("ws://")))
        .orElseThrow(() -> new AssertionError(said));
  }

  /** The topic and a hash of each frame that the graph reads, from a recording's first stretch. */
  private static List<String> inputs(String file, long lengthNs) {
    List<String> inputs = new ArrayList<>();
    try (Recording recording = Recordings.open(Path.of(file));
        FrameCursor frames =
            recording.read(
                FrameOrder.LOG_TIME,
                channel -> Set.of("/scan", "/odom", "/cmd_vel").contains(channel.topic()))) {
      for (Frame frame = frames.next();
          frame != null && frame.logTimeNs() - recording.info().startNs() < lengthNs;
          frame = frames.next()) {
        inputs.add(frame.channel().topic() + " " + Arrays.hashCode(frame.bytes()));
      }
    }
    return inputs;
  }
}
