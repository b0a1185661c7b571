package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RepriseException.Place;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The failure of a node type's build. */
final class BuildFailures {
  /** How compilers and the Python client's check begin a finding. Notes only add to one. */
  private static final Pattern FINDING =
      Pattern.compile("(?m)^(?!g?make\\b[^/]*: )(.+?):(\\d{1,9})(?::\\d+)?: (?!note: | )(.*)");

  private BuildFailures() {}

  static RepriseException of(NodeSettings node, String problem) {
    return new RepriseException(ExitCode.NODE_FAILED, heading(node) + " " + problem);
  }

  static RepriseException ofCompiler(NodeSettings node, String output) {
    return new RepriseException(
        ExitCode.NODE_FAILED,
        heading(node) + "\n" + output,
        FINDING.matcher(output).results().map(BuildFailures::place).toList());
  }

  private static Place place(MatchResult finding) {
    return new Place(finding.group(1), Integer.parseInt(finding.group(2)), finding.group(3));
  }

  private static String heading(NodeSettings node) {
    return "node '" + node.type() + "' failed to build:";
  }
}
