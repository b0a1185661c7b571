package dev.reprise.engine.live.foxglove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.testing.Bag;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaybackTest {
  private static final long MS = 1_000_000;

  @TempDir Path scratch;
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final RunControl control = new RunControl(log::add, _ -> {});
  private final CompletableFuture<String> url = new CompletableFuture<>();

  @AfterEach
  void stop() {
    control.stop();
  }

  @Test
  void loopsOverTheChosenStretchAtItsPaceWithWhatWasLatchedBefore() throws Exception {
    Path file = scratch.resolve("run.mcap");
    try (Bag bag = new Bag(file)) {
      bag.add("/tf_static", 1000, 9.0);
      for (int timeMs = 1000; timeMs < 2000; timeMs += 100) {
        bag.add("/speed", timeMs, 1.0).add("/other", timeMs, 2.0);
      }
    }
    var playing =
        play(file, new Playback(List.of("/speed", "/tf_*"), 2, true, 300 * MS, 200 * MS, true));
    try (Watcher watcher = new Watcher(url.get())) {
      long beganNs = System.nanoTime();
      assertThat(watcher.subscribeToAll().findValuesAsText("topic"))
          .containsExactly("/speed", "/tf_static");
      List<Long> timesMs = new ArrayList<>();
      while (timesMs.size() < 6) {
        timesMs.add(watcher.next(Watcher.Data.class).logTimeNs() / MS);
      }
      assertThat(timesMs).containsExactly(1000L, 1300L, 1400L, 1000L, 1300L, 1400L);
      assertThat(System.nanoTime() - beganNs).as("never early").isGreaterThan(550 * MS);
      control.stop();
      assertThat(watcher.next(Watcher.Closed.class).code()).isEqualTo(1000);
    }
    assertThat(playing.get()).isGreaterThanOrEqualTo(4);
  }

  @Test
  void schemasGoOutAsViewersNeedThemAndTheRestIsNamed() throws Exception {
    Path file = scratch.resolve("run.mcap");
    Files.writeString(
        Files.createDirectories(scratch.resolve("schemas/own_msgs/msg")).resolve("Level.msg"),
        "float64 data\n");
    byte[] half =
        new CdrEncoder(TypeCatalog.builtIn().resolve("std_msgs/Float64"))
            .encode(new Object[] {0.5}, 0, 0);
    try (McapWriter writer =
        McapWriter.create(file, new WriterOptions("", "test", Compression.NONE, 4096))) {
      for (int channel :
          List.of(
              writer.addChannel(
                  "/unstored",
                  "cdr",
                  new Schema("own_msgs/msg/Level", "ros2msg", new byte[0]),
                  Map.of()),
              writer.addChannel(
                  "/binary",
                  "protobuf",
                  new Schema("Sample", "protobuf", new byte[] {-1, 0, 1}),
                  Map.of()),
              writer.addChannel("/opaque", "private", null, Map.of()))) {
        writer.write(channel, 0, 1, 1, MemorySegment.ofArray(half));
      }
      writer.finish();
    }
    var playing = play(file, new Playback(List.of(), 1, false, 0, Long.MAX_VALUE, true));
    try (Watcher watcher = new Watcher(url.get())) {
      assertThat(watcher.subscribeToAll().findValuesAsText("schema"))
          .containsExactly("float64 data\n", "/wAB");
      assertThat(watcher.next(Watcher.Data.class).payload()).isEqualTo(half);
    }
    assertThat(playing.get()).isEqualTo(2);
    assertThat(log).contains("WARNING: /opaque is not published: no schema");
  }

  @Test
  void aWideStringGoesOutAsAString() {
    Channel channel =
        new Channel(
            0,
            "/w",
            "cdr",
            new Schema("example_interfaces/msg/WString", "", new byte[0]),
            Map.of());
    ChannelConverter outlet =
        ChannelConverter.of(channel, Decoders.standalone(channel, TypeCatalog.builtIn()));
    assertThat(outlet.advertised().schema().data()).asString().isEqualTo("string data\n");
    HexFormat hex = HexFormat.of();
    assertThat(
            outlet
                .conversion()
                .apply(MemorySegment.ofArray(hex.parseHex("000100000100000041000000"))))
        .isEqualTo(hex.parseHex("00010000020000004100"));
  }

  @Test
  void damageEndsItAndClientsHearOfIt() throws Exception {
    Path file = scratch.resolve("run.mcap");
    try (Bag bag = new Bag(file)) {
      for (int timeMs = 0; timeMs < 1000; timeMs++) {
        bag.add("/speed", timeMs, 1.0);
      }
    }
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    var playing = play(file, new Playback(List.of(), 1000, true, 0, Long.MAX_VALUE, true));
    try (Watcher watcher = new Watcher(url.get())) {
      watcher.subscribeToAll();
      assertThat(watcher.next(Watcher.Data.class).logTimeNs()).isZero();
      assertThat(watcher.next(Watcher.Closed.class).code()).isEqualTo(1011);
    }
    assertThatThrownBy(playing::get)
        .cause()
        .satisfies(
            failure ->
                assertThat(RepriseException.from(failure).exitCode()).isEqualTo(ExitCode.REFUSED));
  }

  private CompletableFuture<Long> play(Path file, Playback playback) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (Recording recording = Recordings.open(file)) {
            return playback.play(
                recording,
                TypeCatalog.builtIn().withWorkspace(scratch.resolve("schemas")),
                Endpoint.of("0", List.of()),
                control,
                url::complete);
          } finally {
            url.cancel(false);
          }
        },
        Thread::startVirtualThread);
  }
}
