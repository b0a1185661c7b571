package dev.reprise.engine.check.coverage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The counts for all node types of one language. */
interface LanguageCoverage {
  /**
   * Writes the reports into the folder, unless there is no such node.
   *
   * @return for each source file, by its path without links, the lines that were not executed
   */
  Map<Path, List<Integer>> report(Path folder) throws IOException;
}
