package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Parameters for one run. */
final class ParamOption {
  @Option(
      names = ParamOverride.FLAG,
      paramLabel = "NODE.NAME=VALUE",
      description = "Give a node this value, in YAML, in place of its own. Nested names have dots.")
  List<String> typed = new ArrayList<>();

  List<ParamOverride> overrides() {
    return ParamOverride.parse(typed);
  }

  /** A recording keeps the values, and a later replay would report them as a change. */
  void warnOfRecording() {
    for (ParamOverride override : overrides()) {
      Terminal.say(
          "WARNING: this run has "
              + override.shown()
              + ", so its recording is no baseline for the workspace's own parameters");
    }
  }
}
