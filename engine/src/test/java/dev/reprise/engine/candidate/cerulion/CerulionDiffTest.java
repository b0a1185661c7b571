package dev.reprise.engine.candidate.cerulion;

import static dev.reprise.engine.candidate.cerulion.CerulionBag.CLEAN;
import static dev.reprise.engine.candidate.cerulion.CerulionBag.PLAN;
import static dev.reprise.engine.candidate.cerulion.CerulionBag.RAW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.DiffSubject;
import dev.reprise.engine.compare.verdict.ReadLog;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.testing.TwoRuns;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CerulionDiffTest {
  @TempDir Path folder;
  private final CerulionBag baseline = new CerulionBag();
  private final CerulionBag candidate = new CerulionBag();

  @ParameterizedTest
  @CsvSource({
    "1, false",
    "3, false",
    "4, true",
    "5, false",
    "6, false",
    "6, true",
    "7, true",
    "8, true",
    "10, true"
  })
  void tellsACauseFromWhatLiesDownstreamOnAnotherRank(int format, boolean freeRun) {
    both(
        bag -> {
          bag.format = format;
          bag.freeRun = freeRun;
        });
    candidate.filterBugStep = 20;
    candidate.publisherToken = 2;
    candidate.originNs += 123_456_789;

    Verdict verdict = diff();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(roles(verdict))
        .containsExactly(
            CLEAN + " at step 20 after []",
            PLAN + " at step " + (freeRun ? 9 : 21) + " after [" + CLEAN + "]");
    assertThat(verdict.readLog().status())
        .isEqualTo(format < 3 ? ReadLog.Status.INERT : ReadLog.Status.VERIFIED_CLEAN);
    assertThat(verdict.stepsReplayed()).isEqualTo(freeRun ? 55 : 40);
  }

  /** Adding 1 to a count looks like a dropped frame, whose step means nothing on the other rank. */
  @Test
  void aShiftedTopicStillPutsAFreeRunningReaderDownstream() {
    both(bag -> bag.freeRun = true);
    candidate.filterBug = 1;
    candidate.filterBugStep = 20;
    assertThat(roles(diff())).contains(PLAN + " at step 9 after [" + CLEAN + "]");
  }

  @Test
  void aNodeThatDiffersBeforeItReadsADivergedFrameIsACauseToo() {
    // It skips the filter's frame 21, and is first given a diverged one in step 23.
    candidate.filterBugStep = 21;
    candidate.plannerBugStep = 21;
    assertThat(roles(diff()))
        .containsExactlyInAnyOrder(CLEAN + " at step 21 after []", PLAN + " at step 21 after []");
  }

  @ParameterizedTest
  @CsvSource({"5, 6", "3, 6", "7, 10"})
  void theSameReadsAgreeInAnyTwoFormats(int older, int newer) {
    baseline.format = older;
    candidate.format = newer;
    Verdict verdict = diff();
    assertThat(verdict.passed()).isTrue();
    assertThat(verdict.readLog().status()).isEqualTo(ReadLog.Status.VERIFIED_CLEAN);
  }

  @Test
  void aMissingFireIsAScheduleDivergenceOnItsRank() {
    both(bag -> bag.freeRun = true);
    candidate.plannerSkipsStep = 7;
    Verdict verdict = diff();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.SCHEDULE_DIVERGED);
    assertThat(verdict.schedule().at().baseline())
        .isEqualTo(new ScheduleDivergence.Fire(7, 0, "planner", baseline.backClockNs(7), 1));
  }

  @Test
  void namesTheReadThatDiffers() {
    candidate.plannerLagsStep = 9;
    assertThat(diff().readLog().diverged())
        .singleElement()
        .satisfies(
            edge ->
                assertThat(edge.detail())
                    .contains("step 9", "'latest' of node 'planner'", "frame 8", "frame 7"));
  }

  @Test
  void aHoleInAReadLogIsNamedAndIsNoDivergence() {
    candidate.holeStep = 21;
    candidate.filterBugStep = 20;
    Verdict verdict = diff();
    assertThat(verdict.readLog().diverged()).isEmpty();
    assertThat(verdict.notes()).anyMatch(note -> note.endsWith("not compared: planner/latest"));
    assertThat(roles(verdict)).contains(PLAN + " at step 21 after [" + CLEAN + "]");
  }

  @Test
  void runsOfUnequalLengthAreComparedInTheStepsThatBothHold() {
    candidate.endStep = 30;
    Verdict verdict = diff();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(verdict.notes()).anyMatch(note -> note.endsWith("both hold: 0 to 29"));
  }

  @Test
  void otherStepClocksLeaveCausesUnknown() {
    candidate.freeRun = true;
    Verdict verdict = diff();
    assertThat(verdict.stepsReplayed()).isZero();
    assertThat(verdict.notes()).anyMatch(note -> note.contains("different step clocks"));
  }

  @Test
  void capturesPassAlthoughTheirHealthCountsTheWholeRun() {
    both(
        bag -> {
          bag.capture = true;
          bag.firstStep = 10;
        });
    Verdict verdict = diff();
    assertThat(verdict.passed()).isTrue();
    assertThat(verdict.warnings()).isEmpty();
    assertThat(verdict.stepsReplayed()).isEqualTo(30);
  }

  @Test
  void causesInACaptureAreFoundBySequenceNotByPlace() {
    both(
        bag -> {
          bag.capture = true;
          bag.firstStep = 10;
        });
    candidate.filterBugStep = 20;
    assertThat(roles(diff()))
        .containsExactly(
            CLEAN + " at step 20 after []", PLAN + " at step 21 after [" + CLEAN + "]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          record_health           | {"topics": {"/bot/sensor/raw": {"frames_lost": 2, "gap_events": 1}}}      | 1
          record_health           | {"topics": {"/bot/sensor/raw": {"sequence_anomaly": true}}}               | 1
          record_health           | {"topics": {"/goal": {"frames_lost": 1, "multi_publisher": true}}}        | 1
          record_health           | {"topics": {"/goal": {"sequence_anomaly": true, "multi_publisher": true}}}| 0
          record_health           | {"dropped_unwritten": 3}                                                  | 1
          capture_recorder_health | {"topics": {"/bot/sensor/raw": {"frames_lost": 2, "gap_events": 1}}}      | 1
          capture_recorder_health | {"dropped_unwritten": 3}                                                  | 1
          record_coverage         | {"tapped": {"/goal": {"prefix_lost": 4}}}                                 | 1
          record_coverage         | {"untapped": {"/bot/planner/plan": {"reason": "attach_failed"}}}          | 1
          record_coverage         | {"untapped": {"/other": {"reason": "budget_exhausted"}}}                  | 0
          """)
  void aLossNeverPassesAndEveryDoubtIsNamed(String attachment, String content, int exit) {
    candidate.capture = attachment.startsWith("capture");
    candidate.attachments.put("__cerulion/" + attachment + ".json", content);
    Verdict verdict = diff();
    assertThat(verdict.exitCode().code()).isEqualTo(exit);
    assertThat(verdict.warnings()).anyMatch(warning -> warning.contains("b.mcap: "));
  }

  @Test
  void aStepMissingFromBothTracesIsALoss() {
    both(bag -> bag.unloggedStep = 12);
    assertThat(diff().exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
  }

  @Test
  void anUnreadableCaptureHealthIsRefused() {
    baseline.capture = true;
    baseline.attachments.put(Reserved.CAPTURE_HEALTH, "{");
    assertThatThrownBy(this::diff)
        .hasMessageContaining("capture_recorder_health.json is not a JSON object");
  }

  @Test
  void aLostWorkerIsRefusedEvenWhereOnlyOneSideHasATrace() {
    baseline.losesWorker = true;
    candidate.recordOut = true;
    assertThatThrownBy(this::diff).hasMessageContaining("a worker was lost at step 39 (rank 1)");
  }

  @Test
  void namesChangedVariablesWithoutTheirValues() {
    candidate.attachments.put("env.json", "{\"RUST_LOG\": \"secret\"}");
    assertThat(diff().subject().changes())
        .map(Change::describe)
        .containsExactly("the environment variable RUST_LOG differs");
  }

  @Test
  void aRecordOutFileGetsCausesFromTheRecordingsTrace() {
    candidate.recordOut = true;
    candidate.filterBugStep = 20;
    Verdict verdict = diffReplay();
    assertThat(verdict.topics()).extracting(TopicResult::topic).containsExactly(CLEAN, PLAN, RAW);
    assertThat(roles(verdict))
        .containsExactly(
            CLEAN + " at step 20 after []", PLAN + " at step 21 after [" + CLEAN + "]");
    assertThat(verdict.divergences().getFirst().firstDifferingByte()).isEqualTo(37);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 1"})
  void aRecordOutFileMustAgreeInItsTimestampsToo(long lateNs, int exit) {
    candidate.recordOut = true;
    candidate.originNs += lateNs;
    Verdict verdict = diffReplay();
    assertThat(verdict.exitCode().code()).isEqualTo(exit);
    assertThat(((DiffSubject) verdict.subject()).shiftNs()).isZero();
  }

  private void both(Consumer<CerulionBag> change) {
    List.of(baseline, candidate).forEach(change);
  }

  private Verdict diff() {
    return judge(DiffRequest::plain);
  }

  private Verdict diffReplay() {
    return judge(CerulionRun::diffRequest);
  }

  private Verdict judge(BiFunction<Path, Path, DiffRequest> request) {
    return TwoRuns.diff(
        request.apply(
            baseline.write(folder.resolve("a.mcap")), candidate.write(folder.resolve("b.mcap"))),
        null);
  }

  private static List<String> roles(Verdict verdict) {
    return verdict.divergences().stream()
        .map(
            first ->
                first.topic()
                    + " at step "
                    + first.frame().step()
                    + " after "
                    + first.downstreamOf())
        .toList();
  }
}
