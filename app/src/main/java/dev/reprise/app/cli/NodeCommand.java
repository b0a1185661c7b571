package dev.reprise.app.cli;

import dev.reprise.app.terminal.Terminal;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Scaffold;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.EditorProject;
import dev.reprise.engine.workspace.build.NodeBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that take a node type. */
@Command(
    name = "node",
    description = "Add and build node types.",
    subcommands = {NodeCommand.New.class, NodeCommand.Build.class})
final class NodeCommand {

  @Command(name = "new", description = "Add a node type in nodes/NAME/.")
  static final class New implements Callable<ExitCode> {
    @Parameters(paramLabel = "NAME", description = "The new type, such as speed_limiter.")
    String name = "";

    @Option(names = "--python", description = "Write it in Python instead of Java.")
    boolean python;

    @Option(names = "--cpp", description = "Write it in C++, built by CMake.")
    boolean cpp;

    @Mixin WorkspaceOption workspace = new WorkspaceOption();

    @Override
    public ExitCode call() {
      if (python && cpp) {
        throw RepriseException.refused("a node has one language. Give --python or --cpp, not both");
      }
      Workspace chosen = workspace.resolve();
      Path source =
          cpp
              ? Scaffold.cppNode(chosen, name)
              : python ? Scaffold.pythonNode(chosen, name) : Scaffold.node(chosen, name);
      Terminal.data(Workspace.forDisplay(source).toString());
      EditorProject.refresh(chosen);
      """
      To run it, add under `nodes:` in a graph (start a new graph with `encoding: cdr`):
        - id: %2$s
          type: %1$s
          outputs:
            - {name: value, schema: std_msgs/Float64}
      """
          .formatted(name, name.replace('-', '_'))
          .lines()
          .forEach(Terminal::say);
      return ExitCode.PASS;
    }
  }

  @Command(
      name = "build",
      description = "Compile node types. Commands that run nodes do this by themselves.")
  static final class Build implements Callable<ExitCode> {
    @Parameters(paramLabel = "NAME", description = "The types in nodes/. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(
        names = "--release",
        description = "Accepted for Cerulion's scripts; nodes have only one kind of build.")
    boolean release;

    @Mixin WorkspaceOption workspace = new WorkspaceOption();

    @Override
    public ExitCode call() {
      Workspace chosen = workspace.resolve();
      EditorProject.refresh(chosen);
      int built =
          new NodeBuilder(chosen, Terminal::say)
              .build(names.isEmpty() ? chosen.nodeTypes() : names)
              .size();
      Terminal.say(built + " node type(s) up to date");
      return ExitCode.PASS;
    }
  }
}
