package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.debug.AttachHelp;
import dev.reprise.engine.check.debug.Debugging;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.testing.Tools;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tap's core, compiled into a simulated process that is recorded, replayed and fed. */
class TapCoreTest {
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});
  private static final long PATIENT_NS = 30_000_000_000L;

  @TempDir static Path shared;
  private static String program;
  private static Path live;
  private static Path log;

  @TempDir Path scratch;

  @BeforeAll
  static void compileAndRecord() throws Exception {
    program =
        TapBuild.compile("simulated_process.cpp", "simulated", TapBuild.library().toString())
            .toString();
    live = record(shared.resolve("logs"), program);
    log = shared.resolve("exact.rdl.mcap");
    Rerun.writeBaseline(
        new ProcessRequest(live, ProcessOptions.DEFAULT, PATIENT_NS, log, List.of()),
        new ProcessCommand(List.of(program), true),
        QUIET);
  }

  private static Path record(Path folder, String... commandLine) throws Exception {
    ProcessBuilder command = new ProcessBuilder(commandLine);
    command.environment().put(TappedRun.RECORD, folder.toString());
    boolean _ = TapBuild.succeeds(command);
    return TappedRun.logsIn(folder).getFirst();
  }

  private static Verdict replay(Path recorded, String change) {

    ProcessRequest request =
        new ProcessRequest(recorded, ProcessOptions.DEFAULT, PATIENT_NS, null, List.of());
    try (ProcessReplay replay =
        ProcessReplay.open(request, new ProcessCommand(List.of(program, change), true), QUIET)) {
      return replay.judgeBy(null);
    }
  }

  @RepeatedTest(5)
  void twoThreadsThatShareACounterReplayInTheirOrder() {
    Verdict verdict = replay(log, "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(verdict.topics())
        .extracting(TopicResult::topic)
        .containsExactlyInAnyOrder("/left/out", "/right/out", "/beat");
    assertThat(verdict.topics())
        .filteredOn(topic -> topic.topic().endsWith("/out"))
        .allMatch(topic -> topic.pairedFrames() >= 20);
  }

  /** Whether its threads overlapped is chance. */
  @RepeatedTest(5)
  void aLiveLogNeverBlamesUnchangedCode() throws Exception {
    Verdict verdict = replay(record(scratch, program), "");
    assertThat(verdict.passed() || verdict.overlapMayExplain())
        .as(Explanation.of(verdict))
        .isTrue();
  }

  @Test
  void aLiveLogOfOneThreadIsExactWithItsSleepsClocksAndDraws() throws Exception {
    Path alone = record(scratch, program, "alone");
    assertThat(replay(alone, "alone").exitCode()).isEqualTo(ExitCode.PASS);
  }

  /** A replay writes its log the plain way, so it checks each byte of the live one. */
  @Test
  void largeMessagesAreLoggedWhole() throws Exception {
    Verdict verdict = replay(record(scratch, program, "pictures"), "pictures");
    assertThat(verdict.exitCode()).as(Explanation.of(verdict)).isEqualTo(ExitCode.PASS);
    assertThat(verdict.topics())
        .filteredOn(topic -> topic.topic().equals("/picture"))
        .singleElement()
        .matches(topic -> topic.pairedFrames() == 6);
  }

  @ParameterizedTest
  @CsvSource({
    "clock_read, PASS, ''",
    "value, DATA_DIVERGED, data",
    "timer_not_rearmed, SCHEDULE_DIVERGED, which did not fire there",
    "subscription, SCHEDULE_DIVERGED, /other",
    "rate, SCHEDULE_DIVERGED, 'waits for 0.012 s, where the recorded thread waited for 0.01 s'",
    "crash, NODE_FAILED, ended with status",
    "hang, NODE_FAILED, blocked on a sleep"
  })
  void aChangeGetsItsOwnVerdict(String change, ExitCode expected, String explanation) {
    Verdict verdict = replay(log, change);
    assertThat(verdict.exitCode()).as(Explanation.of(verdict)).isEqualTo(expected);
    assertThat(Explanation.of(verdict)).contains(explanation);
  }

  @Test
  void theLogOfAProcessThatDiedIsReplayedButNeverPasses() throws Exception {
    Verdict verdict = replay(record(scratch, program, "crash"), "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(verdict.topics()).anyMatch(topic -> topic.pairedFrames() >= 4);
  }

  /** The process runs in namespaces that allow no further ones, with a file for a serial port. */
  @Test
  void withoutNamespacesAProcessThatCouldReachABusIsRefused() throws Exception {
    String confine =
        "mount -t tmpfs none /dev; : >/dev/null; : >/dev/ttyUSB0; echo 0"
            + " >/proc/sys/user/max_mnt_namespaces; exec \"$@\"";
    List<String> wrapper =
        List.of("unshare", "--map-root-user", "--mount", "--net", "sh", "-ec", confine, "sh");
    Function<String, List<String>> wrapped =
        last -> Stream.concat(wrapper.stream(), Stream.of(last)).toList();
    assumeTrue(
        TapBuild.succeeds(new ProcessBuilder(wrapped.apply("true"))),
        "this system allows no user namespaces");
    Function<ProcessOptions, Verdict> replay =
        options -> {
          try (ProcessReplay opened =
              ProcessReplay.open(
                  new ProcessRequest(log, options, PATIENT_NS, null, List.of()),
                  new ProcessCommand(wrapped.apply(program), true),
                  QUIET)) {
            return opened.judge(Tolerances.NONE);
          }
        };

    assertThatThrownBy(() -> replay.apply(ProcessOptions.DEFAULT))
        .hasMessageContainingAll("allows no namespaces", "/dev/ttyUSB0 (--allow-device)");
    assertThat(
            replay
                .apply(new ProcessOptions(false, false, List.of(Path.of("/dev/ttyUSB0"))))
                .exitCode())
        .isEqualTo(ExitCode.PASS);
  }

  /** The callback at which it stops aborts before it can publish. Any other would publish first. */
  @Test
  void gdbAttachesJustBeforeTheCallbackThatCrashes() {
    Tools.assumeInstalled("gdb");
    Check check =
        Check.of(
            log,
            new ProcessCommand(List.of(program, "crash"), true),
            CheckOptions.of(null, null).withNodeTimeout(PATIENT_NS));
    List<String> sessions = new ArrayList<>();
    Consumer<AttachHelp> attach =
        help ->
            sessions.add(
                TetheredProcess.output(
                        List.of(
                            "gdb",
                            "-nx",
                            "-batch",
                            "-p",
                            String.valueOf(((Debuggee.RosProcess) help.debuggee()).pid()),
                            "-ex",
                            "break reprise::Replayer::output",
                            "-ex",
                            "continue"))
                    .orElseThrow());
    assertThat(new Debugging(check, 0, QUIET, attach).atFault(null)).isTrue();
    assertThat(sessions).singleElement().asString().contains("Breakpoint 1 at", "SIGABRT");
  }

  @Test
  void aLogIsNeverOverwritten() throws Exception {
    // The process keeps the shell's id.
    record(
        scratch,
        "sh",
        "-c",
        "echo kept >\"$" + TappedRun.RECORD + "/simulated-$$.rdl.mcap\"; exec \"$0\"",
        program);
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
        new BagFeed(
                bag,
                List.of(),
                new ProcessCommand(List.of(program), true),
                List.of(),
                ProcessOptions.DEFAULT,
                scratch,
                PATIENT_NS)
            .run(QUIET);

    Verdict verdict = replay(fed, "");
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.PASS);
    // In 100 ms, a timer of 3 ms on the left; on the right, one of 7 ms and 11 messages.
    assertThat(verdict.topics())
        .extracting(TopicResult::topic, TopicResult::pairedFrames)
        .containsExactlyInAnyOrder(
            tuple("/beat", 4L), tuple("/left/out", 33L), tuple("/right/out", 14L + 11));
  }
}
