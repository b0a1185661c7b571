package dev.reprise.engine.testing;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.recording.Diff;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Two recordings of one topic, {@code /t}. */
public final class TwoRuns {
  public static final RunControl QUIET = new RunControl(_ -> {}, _ -> {});

  public final DiffRequest request;

  /** In the definition, a line "--- Name" starts a nested type. */
  public TwoRuns(Path root, String definition, List<Object[]> recorded, List<Object[]> replayed)
      throws IOException {
    Path folder = Files.createTempDirectory(root, "runs");
    request = DiffRequest.plain(folder.resolve("a.mcap"), folder.resolve("b.mcap"));
    write(request.baseline(), definition, recorded);
    write(request.candidate(), definition, replayed);
  }

  public Verdict judge(String toleranceYaml) throws IOException {
    Path file = Files.writeString(request.baseline().resolveSibling("t.yaml"), toleranceYaml);
    return diff(request, file);
  }

  /** Opens, judges and closes. */
  public static Verdict diff(DiffRequest request, Path toleranceFile) {
    try (Diff diff = Diff.open(request, TypeCatalog.builtIn(), QUIET)) {
      return diff.judgeBy(toleranceFile);
    }
  }

  private static void write(Path file, String definition, List<Object[]> frames) {
    try (Bag bag = new Bag(file)) {
      bag.topic("/t", definition.replace("--- ", "=".repeat(80) + "\nMSG: test_msgs/"));
      IntStream.range(0, frames.size()).forEach(i -> bag.add("/t", i, frames.get(i)));
    }
  }
}
