package dev.reprise.engine.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.child.Programs;
import dev.reprise.engine.child.TetheredProcess;
import dev.reprise.engine.files.ContentHash;
import dev.reprise.engine.files.OutputFiles;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.pynode.PythonClient;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.types.TypeCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares the node types that run as child processes. */
final class ProgramBuilder {
  private final Workspace workspace;
  private final TypeCatalog types;
  private @Nullable PythonClient client;

  ProgramBuilder(Workspace workspace, TypeCatalog types) {
    this.workspace = workspace;
    this.types = types;
  }

  /** The program counts as a source where a path names it, since it is then the node's own. */
  NodeBuild command(NodeSources sources) throws IOException {
    List<String> command = resolve(sources, sources.command());
    ContentHash hash = new ContentHash();
    hash.add(sources.hash());
    if (sources.command().getFirst().contains("/")) {
      hash.addContents(Path.of(command.getFirst()));
    }
    return new NodeBuild.Program(command, sources.folder().toString(), Map.of(), "", hash.hex());
  }

  NodeBuild python(NodeSources sources, Consumer<String> progress) throws IOException {
    PythonClient unpacked = client();
    List<String> interpreter =
        resolve(sources, sources.python().isEmpty() ? defaultPython() : sources.python());
    String sourceHash = sources.hash();
    ContentHash key = new ContentHash();
    Stream.concat(Stream.of(sourceHash, unpacked.key()), interpreter.stream()).forEach(key::add);
    Path folder = workspace.cache().resolve("nodes").resolve(sources.type());
    Path checked = folder.resolve(key.hex() + ".class-name");
    if (!Files.exists(checked)) {
      progress.accept("building node " + sources.type());
      OutputFiles.deleteTree(folder);
      OutputFiles.replace(checked, check(sources, interpreter).getBytes(UTF_8));
    }
    return new NodeBuild.Program(
        unpacked.command(
            interpreter, List.of("run", sources.folder().toString(), Files.readString(checked))),
        workspace.root().toString(),
        PythonClient.ENVIRONMENT,
        unpacked.folder().toString(),
        sourceHash);
  }

  PythonClient client() throws IOException {
    if (client == null) {
      client = PythonClient.unpack(workspace.cache(), types);
    }
    return client;
  }

  /** Compiles the sources without running them, and returns the node's class. */
  private String check(NodeSources sources, List<String> interpreter) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "check",
                sources.folder().toString(),
                Objects.requireNonNullElse(sources.className(), "")));
    sources.files().keySet().stream().filter(name -> name.endsWith(".py")).forEach(arguments::add);
    ProcessBuilder builder =
        new ProcessBuilder(client().command(interpreter, arguments))
            .directory(workspace.root().toFile())
            .redirectErrorStream(true);
    builder.environment().putAll(PythonClient.ENVIRONMENT);
    try (TetheredProcess checker = new TetheredProcess(builder)) {
      String output = new String(checker.process().getInputStream().readAllBytes(), UTF_8).strip();
      if (checker.awaitStatus() != 0 || output.isEmpty()) {
        throw failed(
            sources,
            "\n"
                + output.replace(
                    sources.folder().toString(),
                    Workspace.forDisplay(sources.folder()).toString()));
      }
      return output.lines().toList().getLast();
    }
  }

  private List<String> defaultPython() {
    Path own = workspace.root().resolve(".venv");
    return List.of(Files.isDirectory(own) ? own.resolve("bin/python").toString() : "python3");
  }

  private static List<String> resolve(NodeSources sources, List<String> command) {
    if (File.separatorChar != '/') {
      throw failed(
          sources, " nodes that are not Java run on Linux and macOS only. On Windows, use WSL");
    }
    String name = command.getFirst();
    Path program =
        Programs.find(name, sources.folder())
            .orElseThrow(
                () ->
                    failed(
                        sources,
                        " "
                            + (name.contains("/")
                                ? sources.folder().resolve(name).normalize()
                                    + " is not an executable file"
                                : "there is no `" + name + "` on PATH")
                            + (name.contains(" ")
                                ? ". No shell splits it, so write arguments as a list, such as"
                                    + " [./planner, --quiet], for `"
                                : ". Install or build it, or name another as `")
                            + (sources.command().isEmpty() ? "python" : "command")
                            + ":` in "
                            + Workspace.forDisplay(sources.folder().resolve("node.yaml"))));
    return Stream.concat(Stream.of(program.toString()), command.stream().skip(1)).toList();
  }

  private static RepriseException failed(NodeSources sources, String problem) {
    return new RepriseException(
        ExitCode.NODE_FAILED, "node '" + sources.type() + "' failed to build:" + problem);
  }
}
