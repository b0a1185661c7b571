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
 * Logs that were recorded on ROS 2 Humble from the example package and the tap's test nodes. Those
 * that end in -live and -exact have format 2, and the others format 1.
 */
class ReleasedLogsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"governor-cpp", "governor-py", "two-executors", "pooled-call-live", "rate-exact"})
  void isWholeAndMatchesItself(String name) throws Exception {
    Verdict verdict = judge(name, name);
    assertThat(verdict.passed()).as(Explanation.of(verdict)).isTrue();
    assertThat(verdict.topics())
        .isNotEmpty()
        .allSatisfy(topic -> assertThat(topic.pairedFrames()).isPositive());
    try (Recording log = SteppedRecording.of(Recordings.open(log(name)))) {
      Decoders decoders = Decoders.of(log, TypeCatalog.builtIn());
      try (FrameCursor frames = log.read(FrameOrder.FILE, channel -> channel.schema() != null)) {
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

  @Test
  void onlyLiveThreadsOverlap() throws Exception {
    assertThat(threads("pooled-call-live").scheduling()).isEqualTo(Threads.Scheduling.LIVE);
    assertThat(threads("pooled-call-live").firstOverlap()).isPresent();
    assertThat(threads("rate-exact").scheduling()).isEqualTo(Threads.Scheduling.EXACT);
    assertThat(threads("rate-exact").waiting()).as("the executor and the loop").hasSize(2);
    assertThat(threads("rate-exact").overlaps()).isZero();
  }

  private static Threads threads(String name) throws URISyntaxException {
    try (Recording file = Recordings.open(log(name))) {
      return DeliveryLog.of(file).threads();
    }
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
