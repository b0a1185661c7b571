package dev.reprise.engine.check.cut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.testing.Bag;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainCutTest {
  private static final long MS = 1_000_000;

  @TempDir Path root;

  @BeforeEach
  void record() {
    try (Bag bag = new Bag(root.resolve("a.mcap"))) {
      bag.topic("/tf_static", TypeCatalog.builtIn().resolve("tf2_msgs/TFMessage"));
      bag.add("/tf_static", 0, transform("laser", 0)).add("/map", 0, 1.0).add("/map", 5, 2.0);
      for (int timeMs = 10; timeMs < 2000; timeMs++) {
        bag.add("/tf_static", timeMs, transform("camera", timeMs));
      }
      bag.add("/speed", 1999, 3.0).add("/speed", 2000, 4.0).add("/speed", 2010, 5.0);
    }
  }

  @Test
  void keepsTheRangeTheLastMapAndEachStaticTransform() throws IOException {
    Cut.Result result = cut("b.mcap", 2000, 10);

    assertThat(result.frames()).isEqualTo(4);
    List<String> kept = new ArrayList<>();
    try (Recording cut = Recordings.open(root.resolve("b.mcap"));
        FrameCursor frames = cut.readAll(FrameOrder.LOG_TIME)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        assertThat(frame.logTimeNs()).isEqualTo(2000 * MS);
        kept.add(
            frame.channel().topic()
                + " "
                + frame.publishTimeNs() / MS
                + (frame.channel().metadata().get("offered_qos_profiles").contains("durability: 1")
                    ? " latched"
                    : ""));
      }
    }
    assertThat(kept)
        .containsExactly(
            "/tf_static 0 latched", "/tf_static 1999 latched", "/map 5 latched", "/speed 2000");
  }

  @Test
  void refusesToOverwriteOrToHideDamage() throws IOException {
    byte[] whole = Files.readAllBytes(root.resolve("a.mcap"));
    assertThatThrownBy(() -> cut("a.mcap", 0, 10)).hasMessageContaining("never overwritten");
    assertThatThrownBy(() -> cut("b.mcap", 3000, 10)).hasMessageContaining("lasts 2.01 s");
    assertThat(root.resolve("a.mcap")).hasBinaryContent(whole);

    Files.write(root.resolve("a.mcap"), Arrays.copyOf(whole, whole.length / 2));
    assertThatThrownBy(() -> cut("b.mcap", 0, 10)).hasMessageContaining("bag recover");
    assertThat(root.resolve("b.mcap")).doesNotExist();
  }

  @Test
  void aBagForRos2HasOnlyNamesThatRos2Accepts() {
    Path source = root.resolve("named.mcap");
    try (Bag bag = new Bag(source)) {
      bag.add("/g/front-brake/out", 0, 1.0).add("/g/front_brake/out", 1, 2.0).add("/g/2d", 2, 3.0);
    }
    Cut.Result result =
        new Cut(source, root.resolve("b.mcap"), 0, Long.MAX_VALUE, List.of(), true)
            .run(CheckOptions.of(null, null), TwoRuns.QUIET);

    assertThat(result.notes()).contains("/g/2d is not a valid ROS 2 name, and is now /g/n2d");
    try (Recording cut = Recordings.open(root.resolve("b.mcap"))) {
      assertThat(cut.info().channels())
          .map(channel -> channel.topic())
          .containsExactlyInAnyOrder("/g/front_brake/out_", "/g/front_brake/out", "/g/n2d");
    }
  }

  private Cut.Result cut(String name, long startMs, long durationMs) {
    return new Cut(
            root.resolve("a.mcap"),
            root.resolve(name),
            startMs * MS,
            durationMs * MS,
            List.of(),
            false)
        .run(CheckOptions.of(null, null), TwoRuns.QUIET);
  }

  private static List<Object[]> transform(String child, int seconds) {
    return List.<Object[]>of(
        new Object[] {new Object[] {new Object[] {seconds, 0L}, "base"}, child, null});
  }
}
