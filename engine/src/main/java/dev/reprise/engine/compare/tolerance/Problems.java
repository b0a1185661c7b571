package dev.reprise.engine.compare.tolerance;

import dev.reprise.mcap.schema.yaml.YamlException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The problems of one file. Only so many of each severity are kept, however large it is. */
final class Problems {
  private static final int MOST_LISTED = 200;

  private final Set<Problem> listed = new LinkedHashSet<>();
  private final Map<Problem.Severity, Integer> counts = new EnumMap<>(Problem.Severity.class);
  private int errorsAdded;

  void add(Problem problem) {
    errorsAdded += problem.severity() == Problem.Severity.ERROR ? 1 : 0;
    if (listed.contains(problem)) {
      return;
    }
    int count = counts.merge(problem.severity(), 1, Integer::sum);
    if (count <= MOST_LISTED) {
      listed.add(problem);
    } else if (count == MOST_LISTED + 1) {
      listed.add(
          new Problem(problem.severity(), 0, 0, "only the first " + MOST_LISTED + " are listed"));
    }
  }

  /** The number of errors added, repeats included. */
  int errorsAdded() {
    return errorsAdded;
  }

  /** Whether the file is invalid, and looking further could add no error to the list. */
  boolean isFull() {
    return counts.getOrDefault(Problem.Severity.ERROR, 0) > MOST_LISTED;
  }

  List<Problem> byPlace() {
    return listed.stream()
        .sorted(Comparator.comparingInt(Problem::line).thenComparingInt(Problem::column))
        .toList();
  }

  /** Runs a step of reading, and lists the mistake that ends it. */
  void attempt(Runnable read) {
    try {
      if (!isFull()) {
        read.run();
      }
    } catch (YamlException mistake) {
      add(Problem.of(mistake));
    }
  }
}
