package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.editor.model.RunPair.Sample;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.compare.verdict.TopicResult;
import dev.reprise.engine.compare.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AgreementTest {
  private static final List<String> FIELDS =
      List.of("", "scores", "boxes", "label", "points", "points.x", "points.y");
  private static final List<String> TEXTS =
      List.of(
          "",
          "topics:\n  \"/*\":\n    fields:\n      scores: {kind: rmse, threshold: 0.2}\n",
          """
          topics:
            /a: &both
              fields: {boxes: {kind: bbox_iou, min_iou: 0.5}, points.x: {kind: set_subset}}
            /b: *both
          """);

  @Property(seed = "4", tries = 40, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void theEditorSaysWhatTheCommandSaysOfTheSavedFile(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("agreement");
    try {
      int frames = 1 + random.nextInt(6);
      RunPair runs =
          RunPair.of(
              folder,
              List.of(samples(random, frames), samples(random, frames)),
              List.of(
                  samples(random, frames),
                  samples(random, random.nextInt(8) == 0 ? frames + 1 : frames)),
              "");
      Path file = Files.writeString(folder.resolve("t.yaml"), event(random, TEXTS));
      ToleranceViewModel model = new ToleranceViewModel(Runnable::run, Runnable::run);
      model.open(file);
      model.setComparison(runs.comparison());
      for (int step = 0; step < 8; step++) {
        edit(model, random);
        agree(model, runs, file);
      }
      model.tolerate("/a", "");
      model.tolerate("/b", "");
      agree(model, runs, file);
    } finally {
      OutputFiles.deleteTree(folder);
    }
  }

  @Example
  void anIntegerThatABoundSparesShowsAsExactUntilItIsTolerated() throws IOException {
    Path folder = Files.createTempDirectory("agreement");
    try {
      RunPair runs =
          RunPair.of(
              folder,
              List.of(new Sample(new double[0], 0, "", 10)),
              List.of(new Sample(new double[0], 0, "", 11)));
      Path file =
          Files.writeString(
              folder.resolve("t.yaml"),
              "topics:\n  /a:\n    fields:\n      points: {kind: max_abs, threshold: 5}\n");
      ToleranceViewModel model = new ToleranceViewModel(Runnable::run, Runnable::run);
      model.open(file);
      model.setComparison(runs.comparison());
      FieldStatus spared = model.analysisProperty().get().status(new FieldRef("/a", "points.y"));
      assertThat(spared.state()).isEqualTo(FieldStatus.State.FAILING);
      assertThat(spared.rule()).isEqualTo("bit_exact");
      model.tolerate("/a", "");
      agree(model, runs, file);
      assertThat(runs.diff(file).passed()).isTrue();
    } finally {
      OutputFiles.deleteTree(folder);
    }
  }

  private static void agree(ToleranceViewModel model, RunPair runs, Path file) {
    Verdict shown = model.judgementProperty().get().verdict();
    assertThat(model.judgementProperty().get().failure()).isNull();
    assertThat(model.analysisProperty().get().summary().failing().isEmpty())
        .isEqualTo(shown.passed());
    model.saveTo(file, () -> {});
    assertThat(model.dirtyProperty().get()).isFalse();
    Verdict command = runs.diff(file);
    assertThat(shown.exitCode()).isEqualTo(command.exitCode());
    assertThat(shown.violations()).isEqualTo(command.violations());
    assertThat(shown.topics().stream().map(TopicResult::marks).toList())
        .isEqualTo(command.topics().stream().map(TopicResult::marks).toList());
  }

  private static void edit(ToleranceViewModel model, Random random) {
    String topic = random.nextBoolean() ? "/a" : "/b";
    String field = event(random, FIELDS);
    model.select(topic, field);
    switch (random.nextInt(8)) {
      case 0 -> model.tolerate(topic, field);
      case 1 -> model.rule().matchNonFinite(random.nextBoolean());
      case 2 -> model.undo();
      case 3 -> model.typeYaml(event(random, TEXTS));
      case 4 -> model.rule().moveThreshold(random.nextDouble());
      default -> {
        model.rule().chooseMetric(event(random, model.rule().metrics()));
        model.rule().moveThreshold(random.nextDouble());
      }
    }
  }

  private static List<Sample> samples(Random random, int frames) {
    return Stream.generate(
            () ->
                new Sample(
                    numbers(random),
                    random.nextInt(4) == 0 ? 8 : 0,
                    random.nextInt(12) == 0 ? "odd" : "same",
                    numbers(random)))
        .limit(frames)
        .toList();
  }

  private static double[] numbers(Random random) {
    return IntStream.range(0, random.nextInt(15) == 0 ? 1 : 2)
        .mapToDouble(
            i ->
                random.nextInt(30) == 0
                    ? Double.NaN
                    : i + (random.nextInt(3) == 0 ? random.nextDouble() : 0))
        .toArray();
  }

  private static <T> T event(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
