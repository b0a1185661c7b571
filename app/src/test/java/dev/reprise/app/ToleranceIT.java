package dev.reprise.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToleranceIT {
  private static final String TOPIC = "/percepmin/detector/detections";

  @TempDir Path scratch;

  @Test
  void aShiftedDetectorGivesThePublishedFigureAndASuggestedFilePassesIt() throws Exception {
    Cli cli = Cli.inExample("perception", scratch);
    cli.run("graph", "run", "perception_min", "--fast", "--duration", "1", "--record", "base.mcap")
        .expect(0);
    cli.run("tolerance", "check", "tolerance.yaml", "base.mcap").expect(0);
    cli.edit("graphs/perception_min.yaml", "shift_px: 0", "shift_px: 8");
    assertThat(
            cli.run(
                    "base.mcap",
                    "--verify",
                    "--tolerance",
                    "tolerance.yaml",
                    "--record-out",
                    "out.mcap")
                .expect(1)
                .err())
        .contains(
            "field 'boxes' exceeded the bbox_iou tolerance on '"
                + TOPIC
                + "': worst value 0.42857142857142855 vs threshold 0.5 (worst at frame 0)");

    cli.run("tolerance", "suggest", "base.mcap", "out.mcap", "-o", "tolerance.yaml").expect(2);
    cli.run("tolerance", "suggest", "base.mcap", "out.mcap", "-o", "wide.yaml").expect(0);
    assertThat(cli.run("base.mcap", "--verify", "--tolerance", "wide.yaml").expect(0).err())
        .contains("matched within tolerance");

    // An invalid file outranks nodes that do not build, and a damaged recording outranks it.
    Files.writeString(scratch.resolve("nodes/camera/Camera.java"), "not Java");
    cli.edit("tolerance.yaml", "boxes:", "boxs:");
    assertThat(cli.run("base.mcap", "--verify", "--tolerance", "tolerance.yaml").expect(4).err())
        .containsPattern("tolerance.yaml:\\d+:\\d+: .*did you mean `boxes`");
    cli.run("base.mcap", "--verify", "--tolerance", "absent.yaml").expect(4);
    Files.write(
        scratch.resolve("cut.mcap"),
        Arrays.copyOf(Files.readAllBytes(scratch.resolve("base.mcap")), 9000));
    cli.run("cut.mcap", "--verify", "--tolerance", "tolerance.yaml").expect(2);
  }
}
