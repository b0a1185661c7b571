package dev.reprise.engine.recording.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ThreadLanesTest {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final Path LOG =
      Path.of(
          System.getProperty("reprise.root"),
          "engine/src/test/resources/dev/reprise/engine/recording/delivery/governor-cpp.rdl.mcap");

  @Test
  void oneSideOfADiffHasItsThreadsAndOnlyTheTopicsThatAreCompared() {
    try (IndexedRecording plain =
            IndexedRecording.of(Recordings.open(LOG), TypeCatalog.builtIn(), QUIET);
        IndexedRecording stepped =
            IndexedRecording.of(
                SteppedRecording.of(Recordings.open(LOG)), TypeCatalog.builtIn(), QUIET)) {
      assertThat(plain.index().topics())
          .containsOnlyKeys("/clock", "/cmd_vel", "/odom", "/parameter_events");
      assertThat(plain.index().nodes()).containsOnlyKeys("thread 0", "thread 1");
      assertThat(plain.index().steps().size()).isEqualTo(stepped.index().steps().size());
      stepped
          .index()
          .nodes()
          .forEach(
              (thread, fires) ->
                  assertThat(plain.index().nodes().get(thread).size()).isEqualTo(fires.size()));
    }
  }
}
