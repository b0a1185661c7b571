package dev.reprise.engine.runtime.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.ReplayGrade;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.testing.Bench;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.mcap.write.McapWriter;
import dev.reprise.mcap.container.mcap.write.WriterOptions;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
  private static final long STEP_NS = 10_000_000;
  private static final List<String> CLOSING =
      List.of(Reserved.COVERAGE, Reserved.HEALTH, RecordedFailure.ATTACHMENT);

  @TempDir static Path root;
  private static Bench bench;

  /** A run whose second node fails in its seventh step, after the first has published. */
  private static Path run;

  private static int nextName;

  @BeforeAll
  static void record() throws IOException {
    bench =
        new Bench(root)
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", "a/out"))
            .source("a", "1.5")
            .filter("b", "if (++kept == 7) throw new Error(); send(kept); send(-x);");
    assertThat(bench.record().failure()).isNotNull();
    run = Files.move(bench.baseline(), root.resolve("run.mcap"));
  }

  @Test
  void aCutAtAnyOffsetGivesWholeStepsFromTheStartOrIsRefused() throws IOException {
    byte[] whole = frameByFrame(_ -> true, Map.of());
    List<String> all = lines(run);
    Set<Long> stepCounts = new TreeSet<>();
    for (int length = 0; length < whole.length; length += 61) {
      Path cut = write(Arrays.copyOf(whole, length));
      Path saved = unused();
      Recovery.Result result;
      try {
        result = Recovery.recover(cut, saved, bench.control());
      } catch (RepriseException | RecordingException refused) {
        assertThat(stepCounts).as("what shorter cuts gave").isEmpty();
        assertThat(saved).doesNotExist();
        continue;
      }
      stepCounts.add(result.steps());
      List<String> kept = lines(saved);
      assertThat(all).startsWith(kept.toArray(String[]::new));
      assertThat(all.get(kept.size())).startsWith("boundary");
      assertThat(result.frames()).isEqualTo(3 * result.steps());
      try (Recording recording = Recordings.open(saved)) {
        assertThat(ReplayGrade.reasonsAgainst(recording)).isEmpty();
        assertThat(RecorderHealth.read(recording).problems(recording.info())).isEmpty();
        assertThat(RecordedFailure.read(recording)).isEmpty();
      }
    }
    assertThat(stepCounts).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
  }

  @Test
  void theCopyPassesUnchangedNodesAndFailsAChangeInItsLastFrame() throws IOException {
    byte[] whole = frameByFrame(_ -> true, Map.of());
    Path cut = write(Arrays.copyOf(whole, whole.length - 1));
    assertThat(Recovery.recover(cut, bench.baseline(), bench.control()).framesLeftOut())
        .isEqualTo(1);
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.PASS);
    bench.filter("b", "send(++kept); send(kept == 6 ? 1 : -x);");
    assertThat(bench.verify().exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void endsBeforeAStepThatTheRecorderLost() throws IOException {
    long lostNs = firstClockNs() + 4 * STEP_NS;
    byte[] traced = frameByFrame(frame -> frame.logTimeNs() != lostNs, Map.of());
    byte[] framesOnly =
        frameByFrame(
            frame -> frame.logTimeNs() != lostNs && !Reserved.isReserved(frame.channel()),
            Map.of(
                Reserved.LIVE_RUN,
                "{}",
                Reserved.FIRST_LOSS,
                "{\"first_loss_ns\": " + lostNs + "}"));
    for (byte[] lossy : List.of(traced, framesOnly)) {
      Path killed = write(Arrays.copyOf(lossy, indexOf(lossy, Reserved.COVERAGE)));
      Recovery.Result result = Recovery.recover(killed, unused(), bench.control());
      assertThat(result.ending()).isEqualTo(Recovery.Ending.LOSS);
      assertThat(result.steps()).isEqualTo(3);
      assertThat(result.frames()).isEqualTo(9);
    }
  }

  @Test
  void aWholeRecordingIsCopiedWithItsFailureAndNothingIsOverwritten() {
    Path copy = unused();
    assertThat(Recovery.recover(run, copy, bench.control()).ending())
        .isEqualTo(Recovery.Ending.WHOLE);
    assertThat(lines(copy)).isEqualTo(lines(run));
    try (Recording recording = Recordings.open(copy)) {
      assertThat(RecordedFailure.read(recording)).isPresent();
    }
    assertThatThrownBy(() -> Recovery.recover(copy, run, bench.control()))
        .hasMessageContaining("never overwritten");
  }

  @Test
  void aPlainBagKeepsEveryFrameBeforeABadChunkAndItsMetadata() throws IOException {
    Path plain = unused();
    try (McapWriter writer =
        McapWriter.create(plain, new WriterOptions("ros2", "", Compression.NONE, 1))) {
      writer.addMetadata("robot", Map.of("serial", "7"));
      writer.addChannel("/topic", "json", null, Map.of());
      for (int i = 0; i < 5; i++) {
        writer.write(0, i, i, i, MemorySegment.ofArray(utf8("\"frame " + i + "\"")));
      }
      writer.finish();
    }
    byte[] bytes = Files.readAllBytes(plain);
    Path saved = unused();
    Recovery.Result result =
        Recovery.recover(write(flipped(bytes, "frame 3")), saved, bench.control());
    assertThat(List.of(result.frames(), result.framesLeftOut())).containsExactly(3L, 2L);
    assertThat(lines(saved)).isEqualTo(lines(plain).subList(0, 3));
    try (Recording recording = Recordings.open(saved)) {
      assertThat(recording.info().metadata())
          .containsExactly(new RecordingInfo.Metadata("robot", Map.of("serial", "7")));
    }

    Path onlyTheLastCrcShowsIt = write(flipped(bytes, "serial"));
    assertThatThrownBy(() -> Recovery.recover(onlyTheLastCrcShowsIt, unused(), bench.control()))
        .hasMessageContaining("no part of it is known to be sound");
  }

  /**
   * The run with each frame in a chunk of its own, so that a cut can fall anywhere within a step.
   *
   * @param opening replaces the attachments before the frames, unless it is empty
   */
  private static byte[] frameByFrame(Predicate<Frame> kept, Map<String, String> opening)
      throws IOException {
    Path file = unused();
    try (Recording source = Recordings.open(run);
        FrameCursor frames = source.readAll(FrameOrder.FILE);
        McapWriter writer =
            McapWriter.create(file, new WriterOptions("", "reprise", Compression.NONE, 1))) {
      source
          .info()
          .channels()
          .forEach(
              channel ->
                  writer.addChannel(
                      channel.topic(),
                      channel.messageEncoding(),
                      channel.schema(),
                      channel.metadata()));
      opening.forEach((name, text) -> writer.attach(name, "", 0, utf8(text)));
      source.info().attachments().stream()
          .map(Attachment::name)
          .filter(name -> opening.isEmpty() && !CLOSING.contains(name))
          .forEach(name -> writer.attach(name, "", 0, source.attachment(name).orElseThrow()));
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (kept.test(frame)) {
          writer.write(
              frame.channel().index(),
              frame.sequence(),
              frame.logTimeNs(),
              frame.publishTimeNs(),
              frame.data());
        }
      }
      CLOSING.forEach(name -> writer.attach(name, "", 0, source.attachment(name).orElseThrow()));
      writer.finish();
    }
    return Files.readAllBytes(file);
  }

  private static long firstClockNs() {
    try (Recording recording = Recordings.open(run)) {
      return recording.info().startNs();
    }
  }

  private static List<String> lines(Path file) {
    List<String> lines = new ArrayList<>();
    try (Recording recording = Recordings.open(file);
        FrameCursor frames = recording.readAll(FrameOrder.FILE)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        boolean isBoundary =
            Reserved.isTrace(frame.channel()) && TraceRecord.isBoundary(frame.data());
        lines.add(
            "%s %d %d %d %s"
                .formatted(
                    isBoundary ? "boundary" : frame.channel().topic(),
                    frame.sequence(),
                    frame.logTimeNs(),
                    frame.publishTimeNs(),
                    HexFormat.of().formatHex(frame.bytes())));
      }
    }
    return lines;
  }

  private static byte[] flipped(byte[] bytes, String text) {
    byte[] copy = bytes.clone();
    copy[indexOf(bytes, text)] ^= 1;
    return copy;
  }

  private static int indexOf(byte[] bytes, String text) {
    return new String(bytes, StandardCharsets.ISO_8859_1).indexOf(text);
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static Path write(byte[] content) throws IOException {
    return Files.write(unused(), content);
  }

  private static Path unused() {
    return root.resolve(nextName++ + ".mcap");
  }
}
