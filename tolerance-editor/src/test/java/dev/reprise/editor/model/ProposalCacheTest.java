package dev.reprise.editor.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.check.cached.Proposal;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProposalCacheTest {
  @Test
  void laterProposalsReadNoRunAndEqualFreshOnes(@TempDir Path folder) throws IOException {
    RunPair pair =
        RunPair.of(
            folder,
            List.of(
                new RunPair.Sample(new double[] {0}, 0, "a", 0),
                new RunPair.Sample(new double[] {9}, 9, "a", 9)),
            List.of(
                new RunPair.Sample(new double[] {0.5}, 0, "a", 0.25),
                new RunPair.Sample(new double[] {9}, 9, "a", 9)));
    CachedComparison comparison = pair.comparison();
    Tolerances edited = rules(comparison, "scores: {kind: max_abs, threshold: 1}");
    Tolerances otherMetric = rules(comparison, "scores: {kind: rmse, threshold: 0.01}");
    List<Proposal> fresh =
        pair.comparison().propose("/a", Set.of("points.x"), edited, RunPair.QUIET);
    assertThat(comparison.propose("/a", Set.of("scores"), Tolerances.NONE, RunPair.QUIET))
        .hasSize(1);
    assertThat(comparison.propose("/a", Set.of("scores"), otherMetric, RunPair.QUIET))
        .singleElement()
        .extracting(Proposal::worst)
        .isEqualTo(0.5);

    Files.delete(pair.request().candidate());
    assertThat(comparison.propose("/a", Set.of("points.x"), edited, RunPair.QUIET))
        .isNotEmpty()
        .isEqualTo(fresh);
  }

  private static Tolerances rules(CachedComparison comparison, String fields) {
    return ToleranceFile.parse(
            "topics: {/a: {fields: {" + fields + "}}}", "t.yaml", comparison.topicTypes())
        .requireValid();
  }
}
