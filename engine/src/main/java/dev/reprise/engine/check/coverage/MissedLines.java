package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns a compiler's lines of Java or C++ into the lines that a reader would call not executed. */
final class MissedLines {
  private MissedLines() {}

  /**
   * Adds the further lines of each missed statement, since a line of mere constants has no code of
   * its own. Leaves out lone closing braces.
   *
   * @param executed by the number of each line that has code
   */
  static List<Integer> of(Path source, Map<Integer, Boolean> executed) throws IOException {
    List<Integer> missed = new ArrayList<>();
    boolean inMissedStatement = false;
    int number = 0;
    for (String line : Files.readAllLines(source, ISO_8859_1)) {
      number++;
      String code = line.replaceFirst("//[^\"]*$", "").strip();
      inMissedStatement = !executed.getOrDefault(number, !inMissedStatement);
      if (inMissedStatement && !code.isEmpty() && !code.equals("}")) {
        missed.add(number);
      }
      inMissedStatement &= !code.matches(".*[;{}]");
    }
    return missed;
  }
}
