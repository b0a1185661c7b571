package dev.reprise.engine.check.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.check.Check;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.check.CheckResult;
import dev.reprise.engine.report.CheckReport;
import dev.reprise.engine.report.Execution;
import dev.reprise.engine.report.Provenance;
import dev.reprise.engine.report.Report;
import dev.reprise.engine.report.SuiteReport;
import dev.reprise.engine.report.format.CsvReport;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Reports;
import dev.reprise.engine.testing.TwoRuns;
import dev.reprise.engine.workspace.build.RanCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteTest {
  @TempDir Path root;

  @Test
  void shardsAndTheirMergeAgreeWithTheWholeSuite() throws Exception {
    Bench bench = new Bench(root).source("a", "1").graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    Path folder = Files.createDirectories(root.resolve("runs/night")).getParent();
    for (String name : List.of("own.mcap", "exact.MCAP", "night/shared.mcap")) {
      Files.copy(bench.baseline(), folder.resolve(name));
    }
    String loose = "default_metric: {kind: max_abs, threshold: 1}";
    bench
        .write("runs/own.tolerance.yaml", loose)
        .write("runs/night/tolerance.yml", loose)
        .write("runs/notes.txt", "")
        .write("runs/empty.mcap", "")
        .source("a", "1.5");

    CheckResult whole = suite(folder, Shard.WHOLE, root.resolve("out")).run(bench.control());
    assertThat(whole.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(results(whole))
        .containsExactly("empty.mcap 2", "exact.MCAP 1", "night/shared.mcap 0", "own.mcap 0");
    try (Stream<Path> kept = Files.walk(root.resolve("out"))) {
      assertThat(kept.filter(Files::isRegularFile).map(file -> file.getFileName().toString()))
          .containsExactly("exact.MCAP.replayed.mcap");
    }

    Path first = save("1.json", suite(folder, new Shard(1, 2), null).run(bench.control()));
    Path second = save("2.json", suite(folder, new Shard(2, 2), null).run(bench.control()));
    CheckResult merged = Merge.of(List.of(second, first));
    assertThat(merged.error()).isEmpty();
    assertThat(results(merged)).isEqualTo(results(whole));
    assertThat(Reports.junitCases(merged.report().get()))
        .isEqualTo(Reports.junitCases(whole.report().get()));
  }

  @Test
  void aMergeOfPassingShardsPassesOnlyIfEachIsThereOnce() throws Exception {
    Path first = shard("1.json", 1, "same", "a");
    Path second = shard("2.json", 2, "same", "b");
    assertThat(Merge.of(List.of(first, second)).exitCode()).isEqualTo(ExitCode.PASS);

    Path cut =
        Files.writeString(root.resolve("cut.json"), Files.readString(second).substring(0, 200));
    Path failed =
        save(
            "failed.json",
            CheckResult.ofFailure(RepriseException.refused("no disk"), Provenance.UNKNOWN));
    Map<List<Path>, String> faults =
        Map.of(
            List.of(first), "no report for shard 2/2",
            List.of(first, root.resolve("absent.json")), "cannot read the report",
            List.of(first, first, second), "are both shard 1/2",
            List.of(first, cut), "not a whole JSON object",
            List.of(first, second, failed), "no disk",
            List.of(first, shard("other.json", 2, "other", "b")), "not shards of one run",
            List.of(first, shard("twice.json", 2, "same", "a")), "hold 1 recording(s)");
    for (Map.Entry<List<Path>, String> fault : faults.entrySet()) {
      CheckResult merged = Merge.of(fault.getKey());
      assertThat(merged.exitCode()).isEqualTo(ExitCode.REFUSED);
      assertThat(merged.error()).contains(fault.getValue());
      assertThat(Reports.json(merged.report().get()).path("passed").asBoolean()).isFalse();
      assertThat(Reports.junitCases(merged.report().get())).startsWith("verdict error");
    }
  }

  @Test
  void aMergeComparesTheCodeThatAnyShardRan() throws IOException {
    Bench bench = new Bench(root).source("a", "1").source("unused", "1");
    bench.graph("nodes:\n" + Bench.entry("a", "")).record();
    Path folder = Files.createDirectories(root.resolve("runs"));
    Files.copy(bench.baseline(), folder.resolve("1.mcap"));
    Files.copy(bench.baseline(), folder.resolve("2.mcap"));
    Path first = save("1.json", suite(folder, new Shard(1, 2), null).run(bench.control()));
    Suite second = suite(folder, new Shard(2, 2), null);

    bench.source("unused", "2").write("README.md", "");
    assertThat(Merge.of(List.of(first, save("2.json", second.run(bench.control())))).exitCode())
        .isEqualTo(ExitCode.PASS);

    bench.source("a", "2 - 1").graph("nodes: # edited\n" + Bench.entry("a", ""));
    CheckResult merged = Merge.of(List.of(first, save("2.json", second.run(bench.control()))));
    assertThat(merged.exitCode()).isEqualTo(ExitCode.REFUSED);
    assertThat(merged.error()).contains("different code: graphs/g, nodes/a.");
  }

  @Test
  void codeThatOneShardRanMustBeTheSameInTheOthersEvenIfUnused() {
    ShardCode first = ShardCode.none();
    first.unused().putAll(Map.of("nodes/a", "1", "nodes/ab", "1"));
    first.add(new RanCode(List.of("nodes/a"), Map.of("lib/x.py", "1", "lib/y.py", "1")));
    ShardCode second = ShardCode.none();
    second.unused().putAll(Map.of("nodes/a", "2", "nodes/ab", "2"));
    second.add(new RanCode(List.of(), Map.of("lib/x.py", "2")));
    assertThat(ShardCode.differences(List.of(first, second)))
        .containsExactly("lib/x.py", "nodes/a");
  }

  @Test
  void replacesItsOwnReplaysAndNoOtherRecording() throws IOException {
    Bench bench = new Bench(root).source("a", "1").graph("nodes:\n" + Bench.entry("a", ""));
    bench.record();
    Path folder = Files.createDirectories(root.resolve("runs"));
    Files.copy(bench.baseline(), folder.resolve("a.mcap"));
    Suite suite = suite(folder, Shard.WHOLE, root.resolve("out"));
    Path replayed = root.resolve("out/a.replayed.mcap");
    bench.source("a", "2");
    for (int run = 0; run < 2; run++) {
      assertThat(suite.run(bench.control()).exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    }
    Path kept = Files.copy(replayed, root.resolve("kept.mcap"));
    for (Path file : List.of(kept, bench.baseline())) {
      assertThatThrownBy(() -> ReplayOutput.replacing(file, replayed, () -> 0))
          .hasMessageContaining("never overwritten");
    }
    assertThatThrownBy(() -> ReplayOutput.replacing(replayed, replayed, () -> 0))
        .hasMessageContaining("never overwritten");

    bench.source("a", "1");
    assertThat(suite.run(bench.control()).exitCode()).isEqualTo(ExitCode.PASS);
    assertThat(root.resolve("out")).isEmptyDirectory();
  }

  @Test
  void replacesAReplayThatAnotherProgramWroteWhileItIsUnchanged() throws IOException {
    Path file = root.resolve("out.mcap");
    for (int run = 0; run < 2; run++) {
      assertThat(ReplayOutput.replacing(file, root, () -> create(file))).isTrue();
    }
    Files.writeString(file, "the user's");
    assertThatThrownBy(() -> ReplayOutput.replacing(file, root, () -> 0))
        .hasMessageContaining("never overwritten");
  }

  private static boolean create(Path file) {
    try {
      return file.toFile().createNewFile();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Test
  void refusesWhatWouldCheckNothing() throws IOException {
    assertThatThrownBy(() -> suite(root, Shard.WHOLE, null).run(TwoRuns.QUIET))
        .hasMessageContaining("holds no recording");
    Files.createSymbolicLink(root.resolve("unmounted"), root.resolve("nowhere"));
    assertThat(suite(root, Shard.WHOLE, null).run(TwoRuns.QUIET).exitCode())
        .isEqualTo(ExitCode.REFUSED);
    assertThatThrownBy(() -> suite(root, new Shard(1, 2), null).run(TwoRuns.QUIET))
        .hasMessageContaining("at most 1");
    assertThatThrownBy(() -> suite(root, Shard.WHOLE, root.resolve("out")).run(TwoRuns.QUIET))
        .hasMessageContaining("lies inside");
    assertThatThrownBy(() -> Shard.parse("0/4")).hasMessageContaining("Add 1");
  }

  @Property(tries = 200, seed = "6")
  void shardsShareOutEveryRecordingOnceWhateverTheOrder(
      @ForAll @Size(min = 5, max = 40) List<@IntRange(max = 1000) Integer> sizes,
      @ForAll @IntRange(min = 1, max = 5) int count) {
    List<Member> members =
        IntStream.range(0, sizes.size())
            .mapToObj(i -> new Member("r" + i, Path.of("r" + i), sizes.get(i), null))
            .toList();
    List<List<Member>> shards =
        IntStream.rangeClosed(1, count)
            .mapToObj(
                index ->
                    new Shard(index, count).select(index % 2 == 0 ? members : members.reversed()))
            .toList();
    assertThat(shards).noneMatch(List::isEmpty);
    assertThat(shards.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(members);
    java.util.LongSummaryStatistics loads =
        shards.stream()
            .mapToLong(
                shard -> shard.stream().mapToLong(member -> Math.max(1, member.sizeBytes())).sum())
            .summaryStatistics();
    assertThat(loads.getMax() - loads.getMin())
        .isLessThanOrEqualTo(Math.max(1, Collections.max(sizes)));
  }

  private Suite suite(Path folder, Shard shard, Path recordOut) {
    return new Suite(
        folder, CheckOptions.of(root, null).withFiles(null, recordOut), shard, 2, true);
  }

  private Path shard(String file, int index, String digest, String name) throws IOException {
    List<Object[]> frames = List.<Object[]>of(new Object[] {1.0});
    TwoRuns runs = new TwoRuns(root, "float64 x", frames, frames);
    CheckReport pass =
        Report.of(
            runs.judge(""),
            Check.of(runs.request, CheckOptions.of(null, null)).provenance(List.of()));
    return save(
        file,
        new SuiteResults(
                "runs",
                new Shard(index, 2),
                new SuiteReport.Plan(2, digest),
                null,
                List.of(
                    new SuiteResults.Entry(
                        name, pass.exitCode(), "", pass, CsvReport.withoutRows(pass.exitCode()))),
                Execution.UNKNOWN,
                "")
            .result());
  }

  private Path save(String file, CheckResult result) throws IOException {
    return Files.write(root.resolve(file), ReportFormat.JSON.render(result.report().get()));
  }

  private static List<String> results(CheckResult suite) {
    return Reports.json(suite.report().get())
        .at("/reprise/recordings")
        .valueStream()
        .map(entry -> entry.path("name").asText() + " " + entry.at("/report/reprise/exit_code"))
        .toList();
  }
}
