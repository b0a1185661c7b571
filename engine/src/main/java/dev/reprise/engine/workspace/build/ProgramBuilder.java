package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.python.PythonClient;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares the node types that run as child processes. */
final class ProgramBuilder {
  private final Workspace workspace;
  private final TypeCatalog types;
  private final BuildCache cache;
  private @Nullable PythonClient client;

  ProgramBuilder(Workspace workspace, TypeCatalog types, BuildCache cache) {
    this.workspace = workspace;
    this.types = types;
    this.cache = cache;
  }

  NodeBuild command(NodeSources sources) throws IOException {
    List<String> command = resolve(sources, sources.command());
    ContentHash hash = new ContentHash();
    hash.add(sources.hash());
    if (sources.command().getFirst().contains("/")) {
      hash.addContents(Path.of(command.getFirst()));
    }
    return new NodeBuild.Program(
        command,
        sources.folder().toString(),
        Map.of(),
        "",
        hash.hex(),
        NodeCode.beforeRun(sources.folderHash(), outsideFiles(sources, command)));
  }

  /** The program, and the arguments that name a file, such as an interpreter's script. */
  private SortedMap<String, String> outsideFiles(NodeSources sources, List<String> command)
      throws IOException {
    List<Path> files =
        sources.command().stream()
            .filter(word -> word.contains("/") && !word.endsWith(".log"))
            .map(word -> sources.folder().resolve(word.replaceFirst("^-[\\w-]+=", "")).normalize())
            .filter(file -> !file.startsWith(sources.folder()))
            .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
            .toList();
    SortedMap<String, String> hashes = CodeFiles.hashes(files, workspace);
    String program = sources.command().getFirst();
    if (!program.contains("/")) {
      hashes.put(program + " on PATH", CodeFiles.hash(Path.of(command.getFirst())));
    }
    return hashes;
  }

  NodeBuild python(NodeSources sources, Consumer<String> progress) throws IOException {
    PythonClient unpacked = client();
    List<String> interpreter =
        resolve(sources, sources.python().isEmpty() ? defaultPython() : sources.python());
    String sourceHash = sources.hash();
    ContentHash key = new ContentHash();
    Stream.concat(Stream.of(sourceHash, unpacked.key()), interpreter.stream()).forEach(key::add);
    String folder = "nodes/" + sources.type();
    Path checked =
        cache.file(
            folder + "/" + key.hex() + ".class-name",
            () -> {
              progress.accept("building node " + sources.type());
              OutputFiles.deleteTree(cache.writable(folder));
              return check(sources, interpreter).getBytes(UTF_8);
            });
    return new NodeBuild.Program(
        unpacked.command(
            interpreter, List.of("run", sources.folder().toString(), Files.readString(checked))),
        workspace.root().toString(),
        PythonClient.ENVIRONMENT,
        unpacked.folder().toString(),
        sourceHash,
        NodeCode.beforeRun(sources.folderHash(), new TreeMap<>()));
  }

  PythonClient client() throws IOException {
    if (client == null) {
      // Editors get a copy at a path that stays the same. Nodes run from one that is named by its
      // key, so that a build with other types cannot change it under them.
      String key = PythonClient.key(types);
      cache.offer("python", key, () -> PythonClient.files(types));
      String name = "python-builds/" + key.substring(0, NodeBuilder.KEY_LENGTH);
      client = new PythonClient(cache.folder(name, key, () -> PythonClient.files(types)), key);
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
            .directory(workspace.root().toFile());
    builder.environment().putAll(PythonClient.ENVIRONMENT);
    TetheredProcess.Result checked = TetheredProcess.run(builder);
    String output = checked.output().strip();
    if (checked.status() != 0 || output.isEmpty()) {
      throw BuildFailures.ofCompiler(
          sources,
          output.replace(
              sources.folder().toString(), Workspace.forDisplay(sources.folder()).toString()));
    }
    return output.lines().toList().getLast();
  }

  private List<String> defaultPython() {
    Path own = workspace.root().resolve(".venv");
    return List.of(Files.isDirectory(own) ? own.resolve("bin/python").toString() : "python3");
  }

  private static List<String> resolve(NodeSources sources, List<String> command) {
    if (File.separatorChar != '/') {
      throw BuildFailures.of(
          sources, "nodes that are not Java run on Linux and macOS only. On Windows, use WSL");
    }
    String name = command.getFirst();
    Path program =
        Programs.find(name, sources.folder())
            .orElseThrow(
                () ->
                    BuildFailures.of(
                        sources,
                        (name.contains("/")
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
}
