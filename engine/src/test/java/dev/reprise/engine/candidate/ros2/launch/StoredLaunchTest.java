package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.StoredReplay;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.LaunchCheck;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * Two seconds of examples/ros2_patrol on Humble, and its replay with another wheel_scale. Both are
 * format 1.
 */
class StoredLaunchTest {
  private static Path resource(String name) throws URISyntaxException {
    return Path.of(requireNonNull(StoredLaunchTest.class.getResource(name)).toURI());
  }

  @Test
  void itIsReplayGradeAndNamesItsLaunch() throws Exception {
    try (Recording recording = Recordings.open(resource("patrol.mcap"))) {
      assertThat(ReplayGrade.reasonsAgainst(recording)).isEmpty();
      assertThat(Check.of(recording, CheckOptions.of(null, null))).isInstanceOf(LaunchCheck.class);
      LaunchRecord stored = LaunchRecord.read(recording);
      assertThat(stored.launch().words()).containsExactly("ros2_patrol", "patrol.launch.py");
      assertThat(stored.inputStartNs() - stored.originNs()).isEqualTo(2_000_000_000L);
      assertThat(FeedPlan.ofBaseline(recording, stored).topics.names()).containsExactly("/odom");
    }
  }

  @Test
  void theNodeWhoseParameterChangedIsTheOnlyCause() throws Exception {
    RunControl quiet = new RunControl(_ -> {}, _ -> {});
    try (StoredReplay replay =
        StoredReplay.open(
            resource("patrol.mcap"), resource("patrol_wheel_scale.mcap"), false, quiet)) {
      Verdict verdict = replay.judge(Tolerances.NONE);
      assertThat(
              verdict.divergences().stream()
                  .map(found -> found.frame().node() + " " + found.role())
                  .distinct())
          .containsExactly("odometer CAUSE", "patrol DOWNSTREAM");
      assertThat(verdict.subject().changes())
          .extracting(Change::describe)
          .containsExactly("node 'odometer': parameter wheel_scale: 1.0 -> 1.001");
    }
  }
}
