package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.runtime.GraphRun;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import java.util.Comparator;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description = "Build a graph's nodes, and check its ports, types, parameters and levels.")
final class GraphValidateCommand implements Callable<ExitCode> {
  @Parameters(paramLabel = "NAME", description = "The graph in graphs/NAME.yaml.")
  String name = "";

  @Mixin WorkspaceOption workspace = new WorkspaceOption();
  @Mixin NodeTimeoutOption nodeTimeout = new NodeTimeoutOption();

  @Override
  public ExitCode call() {
    Wiring wiring =
        GraphRun.validate(
            workspace.resolve(),
            GraphCommand.graphName(name),
            nodeTimeout.timeoutNs(),
            Terminal.cancellableControl());
    Graph graph = wiring.graph();
    for (Graph.Node node :
        graph.nodes().stream()
            .sorted(Comparator.comparingInt(node -> wiring.level(node.id())))
            .toList()) {
      Terminal.data(
          "level "
              + wiring.level(node.id())
              + "  "
              + node.id()
              + ", "
              + wiring.declaration(node.id()).trigger().describe());
      node.inputs().forEach(input -> Terminal.data("           reads  " + input.topic()));
      node.outputs().forEach(output -> Terminal.data("           writes " + output.topic()));
    }
    Terminal.say(
        "graph '"
            + graph.name()
            + "' is valid"
            + (graph.outsideTopics().isEmpty()
                ? ""
                : "; --input must feed " + String.join(", ", graph.outsideTopics())));
    return ExitCode.PASS;
  }
}
