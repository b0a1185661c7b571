package dev.reprise.engine.recording.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.candidate.ros2.ProcessReplay;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.DeliveryVerdict;
import dev.reprise.engine.report.Explanation;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.ReportedTopic;
import dev.reprise.engine.report.saved.ReportFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessVerdictTest {
  private static final long SECOND = 1_000_000_000;
  private static final long THEN = LogBuilder.START_NS;
  private static final long TODAY = THEN + 1_000_000 * SECOND;
  private static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});

  @TempDir Path folder;
  private int files;

  @Test
  void anOutputMustComeInItsOwnStep() {
    Path log = recorded().take().send(0, 1).take().end();
    assertThat(judge(log, replayed().take().send(0, 1).take().end()).passed()).isTrue();
    assertThat(Explanation.of(judge(log, replayed().take().take().send(0, 1).end())))
        .contains("moved from step 1 to step 2");
    assertThat(judge(log, replayed().take().take().end()).exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(judge(log, replayed().take().send(0, 1).take().send(0, 1).end()).exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void onlyStampsFromTheWallClockAreLeftOut() {
    Path wall = recorded().take().sendNow(THEN + SECOND + 5).end();
    assertThat(Explanation.of(judge(wall, replayed().take().send(TODAY + 9, 1).end())))
        .endsWith("matched apart from wall-clock stamps");
    assertThat(judge(wall, replayed().take().sendNow(THEN + SECOND + 6).end()).passed()).isTrue();
    assertThat(judge(wall, replayed().take().send(THEN + SECOND + SECOND / 2, 1).end()).passed())
        .as("a stamp that is now dated ahead")
        .isFalse();
    assertThat(Explanation.of(judge(wall, replayed().take().send(TODAY + 9, 2).end())))
        .contains("'point.x'");
    assertThat(Explanation.of(judge(wall, replayed().take().send(0, 1).end())))
        .contains("header.stamp");

    Path copiedFromAnInput = recorded().take().send(THEN + SECOND - 5, 1).end();
    assertThat(
            judge(copiedFromAnInput, replayed().take().send(THEN + SECOND + 5, 1).end()).passed())
        .isFalse();
    Path simulated = recorded().take().send(7 * SECOND, 1).end();
    assertThat(judge(simulated, replayed().take().send(TODAY + 9, 1).end()).passed()).isFalse();
  }

  @Test
  void aListenerPassesAndAnIdleProcessDoesNot() {
    Verdict listener = judge(recorded().take().end(), replayed().take().end());
    assertThat(listener.passed()).isTrue();
    assertThat(listener.warnings()).singleElement().asString().contains("sent nothing");
    assertThat(judge(recorded().end(), replayed().end()).exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(judge(recorded().take().end(), replayed().take().send(0, 1).end()).exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void aReplayThatStopsEarlyNeverPasses() {
    Path log = recorded().take().take().end();
    for (Event.Ending ending : Event.Ending.values()) {
      if (ending != Event.Ending.OTHER_CALL) {
        assertThat(judge(log, replayed().take().end(ending, LogBuilder.IN)).exitCode())
            .as(ending.name())
            .isEqualTo(
                ending == Event.Ending.STUCK ? ExitCode.NODE_FAILED : ExitCode.SCHEDULE_DIVERGED);
      }
    }
    assertThat(Explanation.of(judge(log, replayed().take().kill())))
        .contains("ended abruptly in step 1", "subscription to /in of node /n");
  }

  @Test
  void anotherProcessIsRefusedByName() {
    Path log = recorded().take().end();
    assertThatThrownBy(() -> judge(log, new LogBuilder(file(), TODAY, "other", "/n").end()))
        .hasMessageContaining("'pkg exe', and this is 'pkg other'");
    assertThatThrownBy(() -> judge(log, new LogBuilder(file(), TODAY, "exe", "/m").end()))
        .hasMessageContaining("/n, and this process has /m");
    Path threaded =
        recorded()
            .event(Event.Kind.REFUSAL, 0, Event.NONE, new long[0], "a multi-threaded executor")
            .take()
            .end();
    assertThatThrownBy(() -> judge(threaded, log))
        .hasMessageContaining("uses a multi-threaded executor");
  }

  @Test
  void aLogThatIsCutAnywhereIsNoVerdict() throws IOException {
    Path whole = recorded().take().send(0, 1).end();
    byte[] bytes = Files.readAllBytes(whole);
    for (int length = 0; length < bytes.length; length += 37) {
      Path cut = Files.write(file(), Arrays.copyOf(bytes, length));
      ExitCode code;
      try {
        code = judge(cut, whole).exitCode();
      } catch (RuntimeException failure) {
        code = RepriseException.from(failure).exitCode();
      }
      assertThat(code).as("cut at %d", length).isEqualTo(ExitCode.REFUSED);
    }
  }

  @Test
  void theVerdictFileNamesTheCulpritAndOpensAsAReport() throws IOException {
    Path log = recorded().take().send(0, 1).take().send(0, 2).end();
    Verdict verdict = judge(log, replayed().take().send(0, 1).take().send(0, 3).end());
    CheckReport report =
        Report.of(verdict, Check.of(log, CheckOptions.of(null, null)).provenance(List.of()));
    ObjectNode json = DeliveryVerdict.of(log, report);
    assertThat(json.get("verdict").asText()).isEqualTo("diverged");
    assertThat(json.get("culprit").toString())
        .startsWith("{\"node\":\"/n\",\"topic\":\"/out\",\"window\":2,\"field\":\"point.x\"");
    assertThat(
            ReportFile.read(Files.write(DeliveryVerdict.beside(log), Json.prettyBytes(json)))
                .whole()
                .failedTopics())
        .extracting(ReportedTopic::where)
        .containsExactly("frame 1, step 2, node '/n'");
    assertThat(
            ReportFile.read(
                    Files.write(
                        DeliveryVerdict.beside(log),
                        Json.prettyBytes(DeliveryVerdict.running(log))))
                .whole()
                .exitCode())
        .isEqualTo(ExitCode.REFUSED);
  }

  private LogBuilder recorded() {
    return new LogBuilder(file(), THEN, "exe", "/n");
  }

  private LogBuilder replayed() {
    return new LogBuilder(file(), TODAY, "exe", "/n");
  }

  private Path file() {
    return folder.resolve(files++ + ".rdl.mcap");
  }

  private static Verdict judge(Path log, Path replayed) {
    try (ProcessReplay replay = ProcessReplay.stored(log, replayed, QUIET)) {
      return replay.judgeBy(null);
    }
  }

  @Test
  void anInputThatWasSilentMustStillBeThereWithItsType() {
    Path log = withStop(recorded(), 7).take().end();

    assertThat(judge(log, withStop(replayed(), 7).take().end()).passed()).isTrue();
    Verdict gone = judge(log, replayed().take().end());
    assertThat(gone.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(Explanation.of(gone)).contains("no longer has the subscription to /stop");
    assertThat(Explanation.of(judge(log, withStop(replayed(), 8).take().end())))
        .contains("another message type on the subscription to /stop");
  }

  @Test
  void anotherEndingIsAMismatch() {
    Path shutsDown = recorded().take().send(0, 1).end(Event.Ending.SHUTDOWN, Event.NONE);
    Path goesOn = recorded().take().send(0, 1).end();
    assertThat(judge(shutsDown, shutsDown).passed()).isTrue();
    assertThat(Explanation.of(judge(shutsDown, goesOn)))
        .contains("recorded process shut itself down");
    assertThat(judge(goesOn, shutsDown).exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
  }

  @Test
  void aPublisherMayNotOfferLess() {
    Path reliable =
        recorded()
            .event(Event.Kind.ENTITY, 2, 2, new long[2], "map#0", "/n", "/map", "reliable")
            .take()
            .end();
    Path lossy =
        recorded()
            .event(Event.Kind.ENTITY, 2, 2, new long[2], "map#0", "/n", "/map", "best effort")
            .take()
            .end();
    assertThat(Explanation.of(judge(reliable, lossy))).contains("offers less", "/map");
    assertThat(judge(lossy, reliable).passed()).isTrue();
  }

  @Test
  void aSubscriptionMayAskOnlyForWhatItsPublishersAreKnownToOffer() {
    Path log = withScan(recorded(), "best effort, volatile").take().end();
    Path reliable = withScan(replayed(), "reliable, volatile").take().end();
    Path latched = withScan(replayed(), "best effort, transient local").take().end();
    assertThat(judge(log, reliable).exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(Explanation.of(judge(log, latched))).contains("asks for more", "/scan");
    assertThat(judge(reliable, log).passed()).isTrue();

    Path known =
        withScan(recorded(), "best effort, volatile")
            .event(Event.Kind.ANSWER, 8, 2, new long[] {1})
            .take()
            .end();
    assertThat(judge(known, reliable).passed()).isTrue();
    assertThat(judge(known, latched).exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
  }

  @Test
  void aDifferenceAfterThreadsOverlappedIsNoVerdict() {
    Path log = overlapping(recorded(), 1, 1);
    assertThat(judge(log, overlapping(replayed(), 1, 1)).passed()).isTrue();
    assertThat(judge(log, overlapping(replayed(), 2, 1)).exitCode())
        .isEqualTo(ExitCode.DATA_DIVERGED);
    Verdict after = judge(log, overlapping(replayed(), 1, 2));
    assertThat(after.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(Explanation.of(after)).contains("from step 2", "bag accept", "'point.x'");
  }

  @Test
  void aWorkerThatLogsIsStillAWorker() {
    LogBuilder log =
        recorded()
            .event(Event.Kind.ENTITY, 2, 2, new long[2], "log#0", "/n", "/rosout", "reliable");
    Path worker = log.take().on(1).send(0, 1).sendOn(2).send(0, 2).end();
    assertThat(judge(worker, worker).passed()).isTrue();
  }

  @Test
  void paddingAfterACustomTypeIsNotCompared() {
    Path log = recorded().take().sendPadded((byte) 7).end();
    assertThat(judge(log, replayed().take().sendPadded((byte) 9).end()).passed()).isTrue();
  }

  private static Path overlapping(LogBuilder log, double before, double after) {
    return log.take().send(0, before).take().on(1, 0).take().send(0, after).on(0).end();
  }

  private static LogBuilder withScan(LogBuilder log, String qos) {
    return log.event(Event.Kind.ENTITY, 1, 2, new long[2], "scan#0", "/n", "/scan", qos);
  }

  private static LogBuilder withStop(LogBuilder log, long typeHash) {
    return log.event(
        Event.Kind.ENTITY, 1, 2, new long[] {typeHash, 0}, "stop#0", "/n", "/stop", "reliable");
  }
}
