package dev.reprise.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.app.demo.Demo;
import dev.reprise.app.session.WindowRequest;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.FrameLocation;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The data, schedule, node-failure and damaged-file stories. */
class WindowIT extends WindowFixture {
  private static final String CONTROLLER = "nodes/safety_controller/SafetyController.java";

  @Test
  void landsOnTheFrameFieldAndByteOfARealRobotsRun() throws Exception {
    Path bag = Path.of(System.getProperty("reprise.data"), "recordings/derived/turtlebot3_ros2");
    assumeTrue(Files.exists(bag), "the TurtleBot recording is not at " + bag);
    Path workspace = record("lidar_guard", "lidar_guard", bag, RunPlan.UNLIMITED);
    edit(
        workspace.resolve("graphs/lidar_guard.yaml"),
        "stop_distance_m: 0.35",
        "stop_distance_m: 0.5");
    interact(() -> session.opener().start(new WindowRequest(recording(), workspace, true)));
    await(() -> text("#frame-heading").contains("first differs"));
    assertThat(text("#badge")).isEqualTo("DATA DIVERGED · exit 1");
    assertThat(text("#frame-heading")).startsWith("/cmd_vel_safe · frame 63 ·");
    assertThat(session.frames().location())
        .isEqualTo(new FrameLocation("linear.x", Side.BASELINE, 4));
    assertThat(selectedField()).isEqualTo("linear.x");
  }

  @Test
  void runsOnlyWhenAskedAndFollowsClicks() throws Exception {
    Path workspace = openObstacleExample();
    assertThat(text("#badge")).isEqualTo("NOT JUDGED");
    run();
    assertThat(text("#badge")).isEqualTo("PASS · exit 0");
    Path firstReplay = replayFile();
    new Demo(workspace).changeController();
    run();
    await(() -> text("#frame-heading").contains("first differs at byte 32"));
    assertThat(firstReplay.getParent()).doesNotExist();
    assertThat(text("#sentence"))
        .startsWith("safety_controller: its code changed. ")
        .endsWith("frame 99: x is 0.25 instead of 0.3");
    clickOn("y");
    assertThat(session.frames().location()).isEqualTo(new FrameLocation("y", Side.BASELINE, 40));
    clickOn("#tab-bytes");
    clickOn(lookup("#candidate-bytes").query().localToScreen(75, 42));
    clickOn("#tab-fields");
    assertThat(selectedField()).startsWith(LoadedFrame.HEADER);
    type(KeyCode.COMMA);
    await(() -> text("#frame-heading").contains("frame 98"));
    assertThat(text("#frame-heading")).endsWith("identical");
    edit(workspace.resolve(CONTROLLER), "boolean clear", "oops(); boolean clear");
    run();
    assertThat(text("#badge")).endsWith("exit 3");
    assertThat(text("#notice")).contains("last run that finished");
    assertThat(text("#frame-heading")).contains("frame 98");
    assertThat(selectedField()).isNotEmpty();
    Path secondReplay = replayFile();
    closeWindow();
    assertThat(secondReplay.getParent()).doesNotExist();
  }

  @Test
  void explainsCompilerErrorsFailuresAndScheduleChanges() throws Exception {
    Path workspace = openObstacleExample();
    edit(workspace.resolve(CONTROLLER), "boolean clear", "oops(); boolean clear");
    run();
    assertThat(text("#badge")).endsWith("exit 3");
    assertThat(String.join("\n", session.status().log().lines()))
        .contains("SafetyController.java", "oops");
    edit(workspace.resolve(CONTROLLER), "oops();", "Integer.parseInt(\"oops\");");
    run();
    assertThat(text("#sentence")).startsWith("Node 'safety_controller' failed at step 0");
    assertThat(text("#frame-heading")).startsWith("safety_controller · fire 0");
    edit(workspace.resolve(CONTROLLER), "Integer.parseInt(\"oops\");", "");
    edit(workspace.resolve("nodes/laser_scanner/LaserScanner.java"), "20", "40");
    run();
    assertThat(text("#badge")).isEqualTo("SCHEDULE DIVERGED · exit 6");
    assertThat(text("#frame-heading")).startsWith("laser_scanner · fire 0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void endsAStuckNodeAndLeavesNothing(boolean byCancel) throws Exception {
    Path workspace = openObstacleExample();
    edit(
        workspace.resolve(CONTROLLER),
        "boolean clear",
        "System.out.println(\"stuck\"); while (tick != null) {} boolean clear");
    List<Path> before = scratchFolders();
    clickOn("#run");
    await(() -> session.status().log().lines().stream().anyMatch(line -> line.contains("stuck")));
    List<ProcessHandle> children = ProcessHandle.current().children().toList();
    assertThat(children).isNotEmpty();
    assertThat(scratchFolders()).isNotEqualTo(before);
    if (byCancel) {
      await(() -> text("#badge").equals("WAITING"));
      assertThat(session.status().bannerProperty().get().sentence())
          .startsWith("Node 'safety_controller' has not returned for");
      clickOn("Cancel");
      assertThat(text("#badge")).isEqualTo("CANCELLED");
      await(() -> children.stream().noneMatch(ProcessHandle::isAlive));
    }
    closeWindow();
    assertThat(children).noneMatch(ProcessHandle::isAlive);
    assertThat(scratchFolders()).isSubsetOf(before);
  }

  @Test
  void showsADamagedFileUpToTheDamageAndAnUnreadableOneInWords() throws Exception {
    try (McapWriter writer =
        McapWriter.create(recording(), new WriterOptions("", "test", Compression.NONE, 1))) {
      int channel = writer.addChannel("/raw", "raw", null, Map.of());
      for (int i = 0; i < 5; i++) {
        writer.write(channel, i, i, i, MemorySegment.ofArray(new byte[10_000]));
      }
      writer.finish();
    }
    Files.write(recording(), Arrays.copyOf(Files.readAllBytes(recording()), 35_000));
    interact(() -> session.opener().open(recording()));
    await(() -> text("#frame-heading").startsWith("/raw · frame 0"));
    assertThat(text("#badge")).isEqualTo("DAMAGED");
    assertThat(text("#sentence")).contains("3 frames");
    assertThat(text("#notice")).contains("base.mcap");
    interact(() -> session.opener().open(folder.resolve("absent.mcap")));
    await(() -> text("#badge").equals("REFUSED · exit 2"));
    assertThat(text("#sentence")).contains("absent.mcap");
    assertThat(text("#notice")).isEmpty();
  }

  @Test
  void watchModeRunsAgainOnSaveAndKeepsTheSelection() throws Exception {
    Path workspace = openObstacleExample();
    clickOn("#watch");
    await(() -> text("#badge").startsWith("PASS"));
    interact(() -> session.inspection().selection().stepBy(7));
    new Demo(workspace).changeController();
    await(() -> text("#badge").startsWith("DATA DIVERGED"));
    assertThat(session.inspection().selection().event().index()).isEqualTo(7);
  }

  @Test
  void triesAParameterWithoutAnEditAndSaysSo() throws Exception {
    Path workspace = record("perception", "perception_min", null, TimeUnit.SECONDS.toNanos(1));
    interact(() -> session.opener().start(new WindowRequest(recording(), workspace, false)));
    await(() -> text("#badge").equals("NOT JUDGED"));
    clickOn("#show-what-if");
    clickOn("#what-if-shift_px").write("8").type(KeyCode.ENTER);
    await(() -> text("#badge").startsWith("DATA DIVERGED"));
    assertThat(text("#show-what-if")).isEqualTo("What if: 1");
    command("copy as command");
    assertThat(text("#notice")).contains("--param detector.shift_px=8");

    interact(() -> session.opener().open(recording()));
    assertThat(session.whatIf().overridesProperty().get()).isEmpty();
  }

  @Test
  void checksDeterminismAndAcceptsANewBaseline() throws Exception {
    new Demo(openObstacleExample()).changeController();
    command("determinism");
    await(() -> text("#notice").contains("node 'safety_controller' CHANGED"));

    Path accepted = folder.resolve("new.mcap");
    interact(() -> session.checks().accept(accepted));
    await(() -> text("#notice").startsWith("New baseline written"));
    interact(() -> session.opener().open(accepted));
    await(() -> text("#badge").equals("NOT JUDGED"));
    run();
    assertThat(text("#badge")).isEqualTo("PASS · exit 0");
    assertThat(settings.recentFiles()).containsExactly(accepted, recording());
  }

  private Path openObstacleExample() throws Exception {
    Path workspace =
        record("obstacle_avoidance", "obstacle_avoidance", null, TimeUnit.SECONDS.toNanos(3));
    interact(() -> session.opener().start(new WindowRequest(recording(), workspace, false)));
    await(() -> text("#frame-heading").contains("frame 0"));
    return workspace;
  }

  private static List<Path> scratchFolders() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files
          .filter(
              file ->
                  file.getFileName()
                      .toString()
                      .startsWith("reprise-replay-" + ProcessHandle.current().pid() + "-"))
          .toList();
    }
  }
}
