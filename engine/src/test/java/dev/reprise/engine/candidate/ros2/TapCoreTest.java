package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tap's core, compiled into a simulated process that is recorded, replayed and fed. */
class TapCoreTest {
  private static final Path SOURCE =
      Path.of(System.getProperty("reprise.root"), "engine/ros2-tap/test/simulated_process.cpp");
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final long PATIENT_NS = 30_000_000_000L;

  @TempDir static Path shared;
  private static Path log;

  @TempDir Path scratch;

  @BeforeAll
  static void compileAndRecord() throws Exception {
    assumeTrue(
        Boolean.getBoolean("reprise.requireTools")
            || (OS.LINUX.isCurrentOs()
                && succeeds(new ProcessBuilder("sh", "-c", "command -v c++ >/dev/null"))),
        "the tap needs Linux and a C++ compiler");
    assertThat(
            succeeds(
                new ProcessBuilder(
                    "c++",
                    "-std=c++17",
                    "-Wall",
                    "-Wextra",
                    "-Werror",
                    "-pthread",
                    SOURCE.toString(),
                    "-o",
                    program())))
        .isTrue();
    log = record(shared.resolve("logs"), program());
  }

  private static String program() {
    return shared.resolve("simulated").toString();
  }

  private static boolean succeeds(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    System.err.print(new String(process.getInputStream().readAllBytes(), UTF_8));
    return process.waitFor() == 0;
  }

  private static Path record(Path folder, String... commandLine) throws Exception {
    ProcessBuilder command = new ProcessBuilder(commandLine);
    command.environment().put(TappedRun.RECORD, folder.toString());
    // However busy this machine is, no two callbacks may overlap.
    command.environment().put("REPRISE_TURN_MS", "500");
    boolean _ = succeeds(command);
    return TappedRun.logsIn(folder).getFirst();
  }

  private static Verdict replay(Path recorded, String change) {
    long timeoutNs = change.equals("hang") ? 1_000_000_000L : PATIENT_NS;
    ProcessRequest request = new ProcessRequest(recorded, ProcessOptions.DEFAULT, timeoutNs, null);
    try (ProcessReplay replay =
        ProcessReplay.open(request, ProcessCommand.direct(List.of(program(), change)), QUIET)) {
      return replay.judgeBy(null);
    }
  }

  @RepeatedTest(5)
  void twoThreadsThatShareACounterReplayInTheirOrder() {
    Verdict verdict = replay(log, "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(verdict.topics())
        .extracting(TopicResult::topic)
        .containsExactlyInAnyOrder("/left/out", "/right/out");
    assertThat(verdict.topics()).allMatch(topic -> topic.pairedFrames() >= 20);
  }

  @ParameterizedTest
  @CsvSource({
    "clock_read, PASS, ''",
    "value, DATA_DIVERGED, data",
    "timer_not_rearmed, SCHEDULE_DIVERGED, which did not fire there",
    "subscription, SCHEDULE_DIVERGED, /other",
    "crash, NODE_FAILED, ended with status",
    "hang, NODE_FAILED, got stuck"
  })
  void aChangeGetsItsOwnVerdict(String change, ExitCode expected, String explanation) {
    Verdict verdict = replay(log, change);
    assertThat(verdict.exitCode()).as(Explanation.of(verdict)).isEqualTo(expected);
    assertThat(Explanation.of(verdict)).contains(explanation);
  }

  @Test
  void theLogOfAProcessThatDiedIsReplayedButNeverPasses() throws Exception {
    Verdict verdict = replay(record(scratch, program(), "crash"), "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(verdict.topics()).anyMatch(topic -> topic.pairedFrames() >= 4);
  }

  @Test
  void aLogIsNeverOverwritten() throws Exception {
    // The process keeps the shell's id.
    record(
        scratch,
        "sh",
        "-c",
        "echo kept >\"$" + TappedRun.RECORD + "/simulated-$$.rdl.mcap\"; exec \"$0\"",
        program());
    List<Path> logs = TappedRun.logsIn(scratch);
    assertThat(logs).hasSize(2);
    assertThat(logs.getFirst().toString()).matches(".*/simulated-\\d+\\.1\\.rdl\\.mcap");
    assertThat(logs.getLast()).hasContent("kept");
  }

  @Test
  void aBagIsFedOnItsOwnClockAndItsLogReplays() {
    Path bag = scratch.resolve("bag.mcap");
    Schema int64 = new Schema("std_msgs/msg/Int64", "ros2msg", "int64 data\n".getBytes(UTF_8));
    try (McapWriter writer =
        McapWriter.create(bag, new WriterOptions("ros2", "test", Compression.NONE, 4096))) {
      int channel = writer.addChannel("/right/in", "cdr", int64, Map.of());
      for (int index = 0; index <= 10; index++) {
        long timeNs = 1_000_000_000L + index * 10_000_000L;
        byte[] cdr = {0, 1, 0, 0, (byte) index, 0, 0, 0, 0, 0, 0, 0};
        writer.write(channel, index, timeNs, timeNs, MemorySegment.ofArray(cdr));
      }
      writer.finish();
    }
    Path fed =
        new BagFeed(bag, List.of(), ProcessCommand.direct(List.of(program())), scratch, PATIENT_NS)
            .run(QUIET);

    Verdict verdict = replay(fed, "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    // In 100 ms, a timer of 3 ms on the left; on the right, one of 7 ms and 11 messages.
    assertThat(verdict.topics())
        .extracting(TopicResult::topic, TopicResult::pairedFrames)
        .containsExactlyInAnyOrder(tuple("/left/out", 33L), tuple("/right/out", 14L + 11));
  }
}
