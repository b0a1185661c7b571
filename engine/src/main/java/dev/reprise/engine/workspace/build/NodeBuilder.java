package dev.reprise.engine.workspace.build;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.node.Node;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Builds node types into a workspace's cache. A build is named after everything that went into it,
 * so a stale one is never found.
 */
public final class NodeBuilder {
  static final int KEY_LENGTH = 24;
  private static final String MESSAGES = "messages";

  private final Workspace workspace;
  private final RunControl control;
  private final Consumer<String> progress;
  private final TypeCatalog types;
  private final Path api = apiLocation();

  /**
   * @param progress gets a line for each real build, and the compiler's warnings
   */
  public NodeBuilder(Workspace workspace, Consumer<String> progress) {
    this(workspace, new RunControl(progress, _ -> {}));
  }

  /** Cancelling ends a node's build tool. */
  public NodeBuilder(Workspace workspace, RunControl control) {
    this.workspace = workspace;
    this.control = control;
    progress = control::log;
    types = Workspace.types(workspace);
  }

  /**
   * @throws RepriseException with the compiler's own output if a node does not compile
   */
  public Map<String, NodeBuild> build(Collection<String> nodeTypes) {
    return build(nodeTypes, Map.of());
  }

  /**
   * @param recorded the code that the baseline ran, by node type, which can show that a program is
   *     stale
   */
  public Map<String, NodeBuild> build(
      Collection<String> nodeTypes, Map<String, NodeCode> recorded) {
    if (workspace.root().toString().equals(System.getenv(ToolBuild.BUILDING_VARIABLE))) {
      throw RepriseException.refused(
          "a node's `build:` cannot run Reprise on its own workspace. It need not: the C++ headers"
              + " and the Java message sources in .reprise/ are up to date before it starts");
    }
    for (Path file : types.emptyWorkspaceFiles()) {
      progress.accept(
          "WARNING: "
              + Workspace.forDisplay(file)
              + " is empty: it defines no message type. List its types under `schemas:`, or remove"
              + " it");
    }
    Map<String, NodeBuild> builds = new LinkedHashMap<>();
    // A file lock keeps out other processes only, so threads of this one take turns first.
    synchronized (NodeBuilder.class) {
      try (BuildCache cache = new BuildCache(workspace)) {
        String commonKey = commonKey();
        cache.offer(MESSAGES, commonKey, () -> MessageSources.files(types));
        if (Files.isRegularFile(api) && !cache.isReadOnly()) {
          offerApiJar();
        }
        ProgramBuilder programs = new ProgramBuilder(workspace, types, cache);
        if (nodeTypes.isEmpty() && workspace.nodeTypes().stream().anyMatch(this::isPython)) {
          // For editors.
          programs.client();
        }
        for (String type : new LinkedHashSet<>(nodeTypes)) {
          NodeSettings node = NodeSettings.read(workspace, type);
          if (node.hasBuild()) {
            new ToolBuild(workspace, node, types, cache, programs.cppClient(), control).run();
          }
          NodeSources sources = NodeSources.read(node);
          if (!node.command().isEmpty() || node.isCmakeProject()) {
            NodeCode before = recorded.get(type);
            builds.put(
                type, programs.command(sources, before == null ? Map.of() : before.compiledFrom()));
          } else if (sources.isPython()) {
            builds.put(type, programs.python(sources, progress));
          } else {
            builds.put(type, java(sources, commonKey, cache));
          }
        }
      } catch (IOException failure) {
        throw RepriseException.cannot("build nodes in " + workspace.cache(), failure);
      }
    }
    return builds;
  }

  /**
   * Builds a C++ node once more, unoptimized and with gcov's counters, in a folder of its own.
   *
   * @return the program; empty for a node that Reprise does not build with CMake
   */
  public Optional<Path> buildForGcov(String type, Path folder) throws IOException {
    NodeSettings node = NodeSettings.read(workspace, type);
    if (!node.isCmakeProject()) {
      return Optional.empty();
    }
    progress.accept("building node " + type + " for coverage");
    String flags = " --coverage -O0 -DNDEBUG";
    Map<String, String> environment =
        Map.of(
            "CMAKE_BUILD_TYPE", "Coverage",
            "CFLAGS", System.getenv().getOrDefault("CFLAGS", "") + flags,
            "CXXFLAGS", System.getenv().getOrDefault("CXXFLAGS", "") + flags);
    synchronized (NodeBuilder.class) {
      try (BuildCache cache = new BuildCache(workspace)) {
        Path client = new ProgramBuilder(workspace, types, cache).cppClient();
        new CmakeBuild(new BuildCommand(node, environment, types, control), folder, client).run();
      }
    }
    return Optional.of(CmakeBuild.program(node, folder));
  }

  private NodeBuild java(NodeSources sources, String commonKey, BuildCache cache)
      throws IOException {
    String sourceHash = sources.hash();
    List<Path> libraries = Classpath.reachedFrom(sources.libraries());
    NodeSettings node = sources.settings();
    if (!node.pythonPath().isEmpty()) {
      throw node.pythonPath().getFirst().error("a Java node has no `python_path`; use `classpath`");
    }
    SortedMap<String, String> listed =
        CodeFiles.hashesOfSources(NodeFiles.depends(node), workspace);
    listed.putAll(CodeFiles.hashes(libraries, workspace));
    NodeCode code = NodeCode.beforeRun(sources.folderHash(), listed);
    ContentHash key = new ContentHash();
    key.add(commonKey);
    key.add(sourceHash);
    for (Path library : libraries) {
      key.add(requireNonNull(code.listed().get(CodeFiles.name(library, workspace))));
    }
    String folder = "nodes/" + sources.type();
    Path jar =
        cache.file(
            folder + "/" + key.hex().substring(0, KEY_LENGTH) + ".jar",
            () -> {
              if (!node.hasBuild()) {
                progress.accept("building node " + sources.type());
              }
              removeOldBuilds(cache.writable(folder));
              Path messages = cache.folder(MESSAGES, commonKey, () -> MessageSources.files(types));
              return new NodeCompiler(sources, api, messages, types)
                  .compile(cache.writable(folder).resolve("classes"), progress);
            });
    List<String> classpath =
        Stream.concat(Stream.of(jar), sources.libraries().stream()).map(Path::toString).toList();
    try (JarFile built = new JarFile(jar.toFile())) {
      String className =
          built.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      return new NodeBuild.Classes(className, classpath, sourceHash, code);
    }
  }

  /** Removes builds that were not used recently. A recent one may be in use by another run. */
  private static void removeOldBuilds(Path folder) throws IOException {
    OutputFiles.deleteTree(folder.resolve("classes"));
    FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Files.createDirectories(folder), "*.jar*")) {
      for (Path file : files) {
        if (Files.getLastModifiedTime(file).compareTo(yesterday) < 0) {
          Files.delete(file);
        }
      }
    }
  }

  private boolean isPython(String type) {
    try {
      return NodeSources.read(NodeSettings.read(workspace, type)).isPython();
    } catch (IOException | RuntimeException reportedByItsBuild) {
      return false;
    }
  }

  /** What every node's build depends on. */
  private String commonKey() throws IOException {
    ContentHash hash = new ContentHash();
    hash.add(Runtime.version().toString());
    hash.add(types.fingerprint());
    hash.addContents(api);
    for (Class<?> generator : List.of(MessageClass.class, JavaField.class, JavaNames.class)) {
      try (InputStream code = generator.getResourceAsStream(generator.getSimpleName() + ".class")) {
        hash.add(requireNonNull(code).readAllBytes());
      }
    }
    return hash.hex();
  }

  /** For editors, and for teams that build their own jars. */
  private void offerApiJar() throws IOException {
    Path copy = workspace.cache().resolve("reprise-node-api.jar");
    if (!Files.exists(copy) || Files.mismatch(api, copy) >= 0) {
      OutputFiles.replace(copy, Files.readAllBytes(api));
    }
  }

  /**
   * Found through a resource, because a class from an ahead-of-time cache that was moved has no
   * code source.
   */
  static Path apiLocation() {
    String name = Node.class.getName().replace('.', '/') + ".class";
    String url = requireNonNull(Node.class.getResource("/" + name)).toString();
    return Path.of(
        URI.create(
            url.substring(0, url.length() - name.length()).replaceFirst("^jar:(.*)!/$", "$1")));
  }
}
