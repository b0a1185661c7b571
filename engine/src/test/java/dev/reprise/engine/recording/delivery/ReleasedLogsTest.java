package dev.reprise.engine.recording.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Logs of format version 1, recorded on ROS 2 Humble from the example package and the tap's test
 * nodes.
 */
class ReleasedLogsTest {
  @ParameterizedTest
  @ValueSource(strings = {"governor-cpp", "governor-py", "two-executors"})
  void isWholeAndMatchesItself(String name) throws Exception {
    Verdict verdict = judge(name, name);
    assertThat(verdict.passed()).as(Explanation.of(verdict)).isTrue();
    assertThat(verdict.topics())
        .isNotEmpty()
        .allSatisfy(topic -> assertThat(topic.pairedFrames()).isPositive());
    try (Recording log = Recordings.open(log(name))) {
      Decoders decoders = Decoders.of(log, TypeCatalog.builtIn());
      try (FrameCursor frames = log.readAll(FrameOrder.FILE)) {
        for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
          assertThat(decoders.forChannel(frame.channel()).decode(frame.data()).fields().names())
              .noneMatch(field -> field.startsWith("("));
        }
      }
    }
  }

  @Test
  void aChangedNodeFailsOnItsField() throws Exception {
    Verdict verdict = judge("governor-cpp", "governor-cpp-changed");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(Explanation.of(verdict))
        .containsSubsequence("ros2_governor", "cmd_vel", "step", "node '/", "field 'twist.");
  }

  private static Verdict judge(String log, String replayed) throws URISyntaxException {
    try (ProcessReplay replay =
        ProcessReplay.stored(log(log), log(replayed), new RunControl(_ -> {}, _ -> {}))) {
      return replay.judgeBy(null);
    }
  }

  private static Path log(String name) throws URISyntaxException {
    return Path.of(ReleasedLogsTest.class.getResource(name + ".rdl.mcap").toURI());
  }
}
