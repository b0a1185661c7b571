package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.cpp.CppClient;
import dev.reprise.engine.workspace.python.PythonClient;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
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
  private @Nullable Path cppClient;

  ProgramBuilder(Workspace workspace, TypeCatalog types, BuildCache cache) {
    this.workspace = workspace;
    this.types = types;
    this.cache = cache;
  }

  /**
   * @param recorded {@link NodeCode#compiledFrom} of the baseline, if there is one
   */
  NodeBuild command(NodeSources sources, Map<String, String> recorded) throws IOException {
    NodeSettings node = sources.settings();
    List<String> written =
        node.isCmakeProject()
            ? List.of(
                CmakeBuild.program(node, cache.writable(CmakeBuild.folderName(node))).toString())
            : node.command();
    List<String> command = resolve(node, written);
    Map<String, String> compiledFrom =
        node.hasBuild() ? Map.of() : new StalePrograms(workspace, cache, node).check(recorded);
    NavigableSet<Path> depends = NodeFiles.depends(node);
    depends.addAll(CmakeBuild.filesLastCompiled(workspace, node));
    depends.removeIf(file -> file.startsWith(node.folder()));
    SortedMap<String, String> listed = CodeFiles.hashesOfSources(depends, workspace);
    // A compiler's output differs between machines, so its sources stand for it where they are
    // known.
    boolean sourcesAreKnown =
        node.isCmakeProject()
            || (node.hasBuild()
                && NodeFiles.of(node).stream().anyMatch(NodeFiles::isCompiledSource));
    if (!node.isCmakeProject()) {
      listed.putAll(outsideFiles(node, command, sourcesAreKnown));
    }
    if (node.hasBuild() && !sourcesAreKnown && node.depends().isEmpty()) {
      listed.putAll(CodeFiles.hashes(StalePrograms.programs(node), workspace));
    }
    ContentHash hash = new ContentHash();
    hash.add(sources.hash());
    if (written.getFirst().contains("/") && !sourcesAreKnown) {
      hash.addContents(Path.of(command.getFirst()));
    }
    return new NodeBuild.Program(
        command,
        (node.isCmakeProject() ? workspace.root() : node.folder()).toString(),
        pythonPath(node),
        "",
        node.hasBuild() ? cache.lockFile() : "",
        hash.hex(),
        new NodeCode(sources.folderHash(), listed, new TreeMap<>(), false, compiledFrom));
  }

  /** The folder of the C++ client, which every build tool is offered. */
  Path cppClient() throws IOException {
    if (cppClient == null) {
      cppClient = cache.folder("cpp", CppClient.key(types), () -> CppClient.files(types));
    }
    return cppClient;
  }

  private static Map<String, String> pythonPath(NodeSettings node) {
    List<Path> folders = NodeFiles.pythonPath(node);
    return folders.isEmpty()
        ? Map.of()
        : Map.of(
            "PYTHONPATH",
            Stream.concat(
                    folders.stream().map(Path::toString),
                    Stream.ofNullable(System.getenv("PYTHONPATH")).filter(path -> !path.isEmpty()))
                .collect(joining(File.pathSeparator)));
  }

  /** The program, and the arguments that name a file, such as an interpreter's script. */
  private SortedMap<String, String> outsideFiles(
      NodeSettings node, List<String> command, boolean withoutCompiled) throws IOException {
    List<Path> files =
        node.command().stream()
            .filter(word -> word.contains("/") && !word.endsWith(".log"))
            .map(node::pathInCommand)
            .filter(file -> !file.startsWith(node.folder()))
            .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
            .filter(file -> !(withoutCompiled && BuildProducts.isCompiled(file)))
            .toList();
    SortedMap<String, String> hashes = CodeFiles.hashes(files, workspace);
    String program = node.command().getFirst();
    if (!program.contains("/") && !withoutCompiled) {
      hashes.put(program + " on PATH", CodeFiles.hash(Path.of(command.getFirst())));
    }
    return hashes;
  }

  NodeBuild python(NodeSources sources, Consumer<String> progress) throws IOException {
    PythonClient unpacked = client();
    NodeSettings node = sources.settings();
    List<String> interpreter =
        resolve(node, node.python().isEmpty() ? defaultPython() : node.python());
    Map<String, String> environment = new TreeMap<>(PythonClient.ENVIRONMENT);
    environment.putAll(pythonPath(node));
    String sourceHash = sources.hash();
    ContentHash key = new ContentHash();
    Stream.concat(Stream.of(sourceHash, unpacked.key()), interpreter.stream()).forEach(key::add);
    String folder = "nodes/" + sources.type();
    Path checked =
        cache.file(
            folder + "/" + key.hex() + ".class-name",
            () -> {
              if (!node.hasBuild()) {
                progress.accept("building node " + sources.type());
              }
              OutputFiles.deleteTree(cache.writable(folder));
              return check(sources, interpreter).getBytes(UTF_8);
            });
    return new NodeBuild.Program(
        unpacked.command(
            interpreter, List.of("run", sources.folder().toString(), Files.readString(checked))),
        workspace.root().toString(),
        environment,
        unpacked.folder().toString(),
        node.hasBuild() ? cache.lockFile() : "",
        sourceHash,
        NodeCode.beforeRun(
            sources.folderHash(), CodeFiles.hashesOfSources(NodeFiles.depends(node), workspace)));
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
                Objects.requireNonNullElse(sources.settings().className(), "")));
    sources.files().keySet().stream().filter(name -> name.endsWith(".py")).forEach(arguments::add);
    ProcessBuilder builder =
        new ProcessBuilder(client().command(interpreter, arguments))
            .directory(workspace.root().toFile());
    builder.environment().putAll(PythonClient.ENVIRONMENT);
    TetheredProcess.Result checked = TetheredProcess.run(builder);
    String output = checked.output().strip();
    if (checked.status() != 0 || output.isEmpty()) {
      throw BuildFailures.ofCompiler(
          sources.settings(),
          output.replace(
              sources.folder().toString(), Workspace.forDisplay(sources.folder()).toString()));
    }
    return output.lines().toList().getLast();
  }

  private List<String> defaultPython() {
    Path own = workspace.root().resolve(".venv");
    return List.of(Files.isDirectory(own) ? own.resolve("bin/python").toString() : "python3");
  }

  private static List<String> resolve(NodeSettings node, List<String> command) {
    if (File.separatorChar != '/') {
      throw BuildFailures.of(
          node, "nodes that are not Java run on Linux and macOS only. On Windows, use WSL");
    }
    String name = command.getFirst();
    Path program =
        Programs.find(name, node.folder())
            .orElseThrow(
                () ->
                    BuildFailures.of(
                        node,
                        (name.contains("/")
                                ? node.folder().resolve(name).normalize()
                                    + " is not an executable file"
                                : "there is no `" + name + "` on PATH")
                            + (name.contains(" ")
                                ? ". No shell splits it, so write arguments as a list, such as"
                                    + " [./planner, --quiet], for `"
                                : ". Install or build it, or name another as `")
                            + (node.command().isEmpty() ? "python" : "command")
                            + ":` in "
                            + node.fileForDisplay()));
    return Stream.concat(Stream.of(program.toString()), command.stream().skip(1)).toList();
  }
}
