package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RepriseException.Place;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The failure of a node type's build. */
final class BuildFailures {
  /** How javac and the Python client's check both begin a finding. */
  private static final Pattern FINDING = Pattern.compile("(?m)^(.+?):(\\d{1,9})(?::\\d+)?: (.*)");

  private BuildFailures() {}

  static RepriseException of(NodeSources sources, String problem) {
    return new RepriseException(ExitCode.NODE_FAILED, heading(sources) + " " + problem);
  }

  static RepriseException ofCompiler(NodeSources sources, String output) {
    return new RepriseException(
        ExitCode.NODE_FAILED,
        heading(sources) + "\n" + output,
        FINDING.matcher(output).results().map(BuildFailures::place).toList());
  }

  private static Place place(MatchResult finding) {
    return new Place(finding.group(1), Integer.parseInt(finding.group(2)), finding.group(3));
  }

  private static String heading(NodeSources sources) {
    return "node '" + sources.type() + "' failed to build:";
  }
}
