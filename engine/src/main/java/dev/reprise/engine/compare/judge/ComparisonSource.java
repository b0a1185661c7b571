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
    return judgeBy(toleranceFile, false);
  }

  /**
   * @param keepRows whether the verdict's evidence is to hold a row for each difference
   */
  default Verdict judgeBy(@Nullable Path toleranceFile, boolean keepRows) {
    return judge(
        toleranceFile == null
            ? Tolerances.NONE
            : ToleranceFile.read(toleranceFile, topicTypes()).requireValid(),
        keepRows ? new DifferenceRows() : null);
  }

  default Verdict judge(Tolerances tolerances) {
    return judge(tolerances, null);
  }

  private Verdict judge(Tolerances tolerances, @Nullable DifferenceRows rows) {
    Judge judge = new Judge(strictness(), tolerances, rows);
    return judge.verdict(measure(tolerances.withFastPath(judge), judge));
  }
}
