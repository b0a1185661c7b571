package dev.reprise.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BagDiffIT {
  @TempDir Path scratch;

  private double worstMotionCaptureX(String... options) throws Exception {
    Cli cli = new Cli(scratch);
    Stream<String> command =
        Stream.of(
            "bag",
            "diff",
            Cli.recording("drone_yx1"),
            Cli.recording("drone_yx2"),
            "--topics",
            "/vicon/**",
            "--report",
            "r.json");
    assertThat(
            cli.run(Stream.concat(command, Stream.of(options)).toArray(String[]::new))
                .expect(1)
                .err())
        .contains("unchanged: header.frame_id");
    return cli.json("r.json")
        .at("/reprise/topics/0/changed_fields")
        .valueStream()
        .filter(field -> field.get("field").asText().equals("pose.position.x"))
        .findFirst()
        .orElseThrow()
        .get("worst_difference")
        .asDouble();
  }

  @Test
  void twoDroneFlightsLineUpOnTheirCommand() throws Exception {
    assertThat(worstMotionCaptureX("--pair-by", "time")).isBetween(0.75, 0.85);
    assertThat(worstMotionCaptureX("--align-on", "/cf_command", "--overlap-only"))
        .isBetween(0.15, 0.25);
  }

  @Test
  void theFirstScreenTellsHowTwoScenesDiffer() throws Exception {
    String err =
        new Cli(scratch)
            .run(
                "bag",
                "diff",
                Cli.recording("osi_stop_line.mcap"),
                Cli.recording("osi_stop_line_variations.mcap"))
            .expect(1)
            .err();
    assertThat(err.lines().limit(20).collect(joining("\n")))
        .contains("152 of 152 frame(s) differ")
        .containsPattern("lane +3 -> 12 ")
        .containsPattern("lane_boundary +4 -> 24 ")
        .containsPattern("road_marking +1 -> 12 ")
        .containsPattern("unchanged: .*moving_object");
  }

  @ParameterizedTest
  @CsvSource({
    "vehicle_lz4.mcap, vehicle_unchunked.mcap",
    "turtlebot3.bag, derived/turtlebot3_ros1_no_summary.mcap"
  })
  void theSameMessagesInAnotherContainerPass(String one, String other) throws Exception {
    assertThat(
            new Cli(scratch)
                .run("bag", "diff", Cli.recording(one), Cli.recording(other))
                .expect(0)
                .err())
        .contains("byte-for-byte");
  }

  @Test
  void theSameValuesInRos1AndRos2PassUnlessBytesAreStrict() throws Exception {
    String one = Cli.recording("turtlebot3.bag");
    String other = Cli.recording("derived/turtlebot3_ros2");
    assertThat(
            new Cli(scratch).run("bag", "diff", one, other, "--topics", "/cmd_vel").expect(0).err())
        .contains("2335 frame(s) have equal values");
    new Cli(scratch)
        .run("bag", "diff", one, other, "--topics", "/cmd_vel", "--strict-bytes")
        .expect(1);
  }

  @Test
  void aCutFileShowsItsStartAndNeverPasses() throws Exception {
    byte[] whole = Files.readAllBytes(Path.of(Cli.recording("vehicle_lz4.mcap")));
    Files.write(scratch.resolve("cut.mcap"), Arrays.copyOf(whole, whole.length / 3));
    Cli cli = new Cli(scratch);
    assertThat(cli.run("bag", "cat", "cut.mcap").expect(2).out()).isNotEmpty();
    assertThat(cli.run("bag", "diff", "cut.mcap", "cut.mcap").expect(2).err())
        .containsPattern("cut.mcap.*\\d{4}");
  }
}
