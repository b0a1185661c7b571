package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reprise.editor.model.RunPair.Sample;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.check.cached.ErrorSeries;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.metric.Unmeasured;
import dev.reprise.engine.compare.tolerance.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToleranceViewModelTest {
  private static final String BOXES =
      "topics:\n  /a:\n    fields:\n      boxes: {kind: bbox_iou, min_iou: 0.5}\n";

  @TempDir Path folder;
  private final Deque<Runnable> background = new ArrayDeque<>();
  private final Deque<Runnable> ui = new ArrayDeque<>();
  private final ToleranceViewModel model = new ToleranceViewModel(background::add, ui::add);
  private RunPair runs;
  private Path file;

  @Test
  void toleratesWithAMarginAndSaysWhatThatHides() throws IOException {
    startWithScores();
    act(() -> model.tolerate("/a", "scores"));
    assertThat(exit()).isEqualTo(ExitCode.PASS);
    assertThat(model.rule().ruleProperty().get())
        .isEqualTo(new Rule(ErrorSize.MAX_ABS, 0.55, false));
    assertThat(summary())
        .isEqualTo(new ChangeSummary(List.of("2 frames of scores, up to 0.5 (/a)"), List.of()));
    act(() -> model.rule().typeBound("0.3"));
    assertThat(summary())
        .isEqualTo(
            new ChangeSummary(
                List.of("1 frame of scores, up to 0.25 (/a)"), List.of("1 frame of scores (/a)")));
    assertThat(model.analysisProperty().get().status(new FieldRef("/a", "scores")))
        .isEqualTo(new FieldStatus(FieldStatus.State.FAILING, "max_abs 0.3", "0.5", "-0.2", 2));
    save();
    act(() -> model.rule().typeBound("1"));
    assertThat(summary().hidden()).containsExactly("1 frame of scores, up to 0.5 (/a)");
  }

  @Test
  void keepsTheMetricAndMatchesInfinitiesWhereNeeded() throws IOException {
    start(
        BOXES.replace("0.5", "0.9"),
        List.of(new Sample(new double[] {Double.POSITIVE_INFINITY, 10}, 0, "")),
        List.of(new Sample(new double[] {Double.POSITIVE_INFINITY, 11}, 2, "")));
    act(() -> model.tolerate("/a", ""));
    assertThat(model.yaml().getValue())
        .isEqualTo(
            BOXES.replace("0.5", "0.8")
                + "      scores: {kind: max_abs, threshold: 1.1, non_finite: match}\n");
    assertThat(exit()).isEqualTo(ExitCode.PASS);
  }

  @Test
  void asksBeforeItIgnoresText() throws IOException {
    start(
        "",
        List.of(new Sample(new double[0], 0, "cat")),
        List.of(new Sample(new double[0], 0, "dog")));
    act(() -> model.tolerate("/a", "label"));
    assertThat(model.rule().metrics()).containsExactly(Unmeasured.BIT_EXACT, Unmeasured.IGNORE);
    assertThat(prompt()).contains("'label' differs as text");
    answer("Keep checking");
    assertThat(model.yaml().getValue()).isEmpty();
    act(() -> model.tolerate("/a", "label"));
    answer("Write it anyway");
    assertThat(summary().hidden())
        .containsExactly("1 frame of label, with changes of text, length or finiteness (/a)");
  }

  @Test
  void dropsAVerdictThatAnEditHasOvertaken() throws IOException {
    startWithScores();
    List<ExitCode> shown = new ArrayList<>();
    model.judgementProperty().addListener((_, _, _) -> shown.add(exit()));
    model.rule().moveThreshold(9);
    background.remove().run();
    model.rule().moveThreshold(8);
    act(() -> model.rule().moveThreshold(0.3));
    assertThat(shown).containsExactly(ExitCode.DATA_DIVERGED);
  }

  @Test
  void judgesOnlyOnceTheFileHasLoaded() throws IOException {
    startWithScores();
    act(() -> model.setComparison(null));
    assertThat(model.judgementProperty().get()).isNull();
    List<ExitCode> shown = new ArrayList<>();
    model.judgementProperty().addListener((_, _, _) -> shown.add(exit()));
    model.open(
        Files.writeString(
            folder.resolve("other.yaml"), "topics: {/a: {fields: {scores: {kind: ignore}}}}"));
    act(() -> model.setComparison(runs.comparison()));
    assertThat(shown).containsExactly(ExitCode.PASS);
  }

  @Test
  void undoesADragAsOneStepAndTypingAsAnother() throws IOException {
    startWithScores();
    act(() -> model.typeYaml("# why\n"));
    act(() -> model.rule().moveThreshold(0.1));
    act(() -> model.rule().moveThreshold(0.7));
    act(model::undo);
    assertThat(model.yaml().getValue()).isEqualTo("# why\n");
    act(model::undo);
    assertThat(model.dirtyProperty().get()).isFalse();
    act(model::redo);
    act(model::redo);
    assertThat(model.rule().ruleProperty().get().bound()).isEqualTo(0.7);
  }

  @Test
  void neverSavesInvalidText() throws IOException {
    startWithScores();
    act(() -> model.typeYaml(BOXES.replace("boxes", "boxs")));
    assertThat(exit()).isEqualTo(ExitCode.INVALID_TOLERANCE);
    save();
    assertThat(prompt()).contains("Not saved", "boxs");
    assertThat(file).doesNotExist();
  }

  @Test
  void checksOnlyTheStructureWithoutAComparison() {
    file = folder.resolve("new/t.yaml");
    act(() -> model.open(file));
    act(() -> model.typeYaml(BOXES.replace("0.5", "5")));
    assertThat(model.problemsProperty().get()).extracting(Problem::line).containsExactly(4);
    act(() -> model.typeYaml(BOXES));
    save();
    assertThat(file).hasContent(BOXES);
  }

  @Test
  void asksBeforeOverwritingEachChangeOnDisk() throws IOException {
    startWithScores();
    act(() -> model.typeYaml(BOXES));
    Files.writeString(file, "# theirs\n");
    save();
    assertThat(prompt()).contains("changed on disk");
    Files.writeString(file, "# theirs again\n");
    answer("Overwrite");
    assertThat(file).hasContent("# theirs again\n");
    answer("Load it");
    assertThat(model.yaml().getValue()).isEqualTo("# theirs again\n");
    act(model::undo);
    Files.writeString(file, "# once more\n");
    save();
    answer("Overwrite");
    assertThat(file).hasContent(BOXES);
  }

  @Test
  void neverOverwritesOrOpensARecording() throws IOException {
    startWithScores();
    file = runs.request().baseline();
    byte[] recording = Files.readAllBytes(file);
    save();
    assertThat(prompt()).contains("is a recording");
    assertThat(file).hasBinaryContent(recording);
    act(() -> model.open(file));
    assertThat(exit()).isEqualTo(ExitCode.INVALID_TOLERANCE);
  }

  @Test
  void keepsALinkPermissionsAndLineEnds() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    startWithScores();
    Path real = Files.writeString(folder.resolve("real.yaml"), "\uFEFF# one\r\n");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(file, real.getFileName());
    act(() -> model.open(file));
    act(() -> model.typeYaml("# one\n# two\n"));
    save();
    assertThat(file).isSymbolicLink();
    assertThat(Files.readString(real)).isEqualTo("\uFEFF# one\r\n# two\r\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void proceedsOnlyOnceChangesAreSavedOrDiscarded() throws IOException {
    startWithScores();
    AtomicInteger proceeded = new AtomicInteger();
    Runnable leave =
        () -> model.whenSettled(then -> model.saveTo(file, then), proceeded::incrementAndGet);
    act(() -> model.typeYaml("topics: ["));
    for (String label : List.of("Cancel", "Save")) {
      act(leave);
      answer(label);
    }
    assertThat(proceeded).hasValue(0);
    act(leave);
    answer("Discard");
    act(() -> model.typeYaml(BOXES));
    act(leave);
    answer("Save");
    act(leave);
    assertThat(proceeded).hasValue(3);
    assertThat(file).hasContent(BOXES);
  }

  @Test
  void aPlotKeepsASingleSpikeAndAnIncomparableFrame() {
    long[] frames = LongStream.range(0, 100_000).toArray();
    double[] values = new double[frames.length];
    values[50_100] = 7;
    values[99_999] = Double.NaN;
    PlotColumns columns =
        PlotColumns.of(new ErrorSeries(Rule.of(ErrorSize.MAX_ABS), frames, frames, values), 101);
    assertThat(columns.greatest()[50]).isEqualTo(7);
    assertThat(columns.incomparable().stream()).containsExactly(100);
  }

  private void startWithScores() throws IOException {
    start(
        "",
        Collections.nCopies(3, Sample.scoring(8)),
        List.of(Sample.scoring(8), Sample.scoring(8.25), Sample.scoring(8.5)));
  }

  private void start(String yaml, List<Sample> baseline, List<Sample> candidate)
      throws IOException {
    runs = RunPair.of(folder, baseline, candidate);
    file = folder.resolve("t.yaml");
    if (!yaml.isEmpty()) {
      Files.writeString(file, yaml);
    }
    model.open(file);
    act(() -> model.setComparison(runs.comparison()));
  }

  private void act(Runnable action) {
    action.run();
    while (!background.isEmpty() || !ui.isEmpty()) {
      (background.isEmpty() ? ui : background).remove().run();
    }
  }

  private void save() {
    act(() -> model.saveTo(file, () -> {}));
  }

  private void answer(String label) {
    act(
        () ->
            model.answer(
                model.promptProperty().get().answers().stream()
                    .filter(answer -> answer.label().equals(label))
                    .findFirst()
                    .orElseThrow()));
  }

  private String prompt() {
    return model.promptProperty().get().message();
  }

  private ChangeSummary summary() {
    return model.analysisProperty().get().summary();
  }

  private ExitCode exit() {
    Judgement judgement = model.judgementProperty().get();
    return judgement.verdict() == null
        ? judgement.failure().exitCode()
        : judgement.verdict().exitCode();
  }
}
