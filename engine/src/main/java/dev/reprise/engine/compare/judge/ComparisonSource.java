package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.DifferenceRows;
import dev.reprise.engine.compare.verdict.Verdict;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A baseline and a source of candidate frames, opened and ready to be compared. */
public interface ComparisonSource extends AutoCloseable {
  Strictness strictness();

  /** Every topic that a tolerance file may name. This loads no node. */
  Map<String, TopicType> topicTypes();

  /** Reads, or runs, both to their ends. */
  Measured measure(Probes probes, Consumer<Observation> sink);

  @Override
  void close();

  /**
   * @param toleranceFile null to judge exactly; checked before anything is measured
   */
  default Verdict judgeBy(@Nullable Path toleranceFile) {
    return judgeBy(toleranceFile, Detail.CURVES);
  }

  default Verdict judgeBy(@Nullable Path toleranceFile, Detail detail) {
    return judge(
        toleranceFile == null
            ? Tolerances.NONE
            : ToleranceFile.read(toleranceFile, topicTypes()).requireValid(),
        detail);
  }

  default Verdict judge(Tolerances tolerances) {
    return judge(tolerances, Detail.CURVES);
  }

  private Verdict judge(Tolerances tolerances, Detail detail) {
    DifferenceRows rows = detail == Detail.ROWS ? new DifferenceRows() : null;
    Judge judge = new Judge(strictness(), tolerances, rows);
    return judge.verdict(measure(tolerances.withFastPath(judge, detail != Detail.VERDICT), judge));
  }
}
