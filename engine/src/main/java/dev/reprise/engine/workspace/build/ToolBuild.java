package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.WorkingTree;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a node's {@code build:} command, or CMake for a C++ node. Such tools go by file times, so
 * this notes the sources' contents at each build, and makes sure that the tool sees every change.
 *
 * @param cppClient the folder of the C++ headers and the CMake package
 */
record ToolBuild(
    Workspace workspace,
    NodeSettings node,
    TypeCatalog types,
    BuildCache cache,
    Path cppClient,
    RunControl control) {
  /** Holds the workspace's folder while one of its builds runs. */
  static final String BUILDING_VARIABLE = "REPRISE_BUILDING";

  /** The line that a note has if its build failed. */
  private static final String FAILED = "failed";

  private static final Pattern MAKE = Pattern.compile("(^|[\\s/;&(])g?make(\\s|;|$)");

  void run() throws IOException {
    Map<Path, String> lines = noteLines(Map.of());
    SharedBuilds.run(node.folder(), sourcesOf(lines), () -> run(lines));
  }

  /** Without the files that only the compiler's dependency lists name, which a first build adds. */
  private List<String> sourcesOf(Map<Path, String> lines) throws IOException {
    return NodeFiles.of(node).stream().map(file -> lines.getOrDefault(file, "")).toList();
  }

  private void run(Map<Path, String> lines) throws IOException {
    Path note = cache.writable("nodes/" + node.type() + ".last-build");
    Set<String> before = Files.exists(note) ? Set.copyOf(Files.readAllLines(note)) : Set.of();
    List<Path> changed =
        lines.keySet().stream().filter(file -> !before.contains(lines.get(file))).toList();
    boolean differs = !changed.isEmpty() || before.size() != lines.size();
    if (differs) {
      control.log("building node " + node.type());
    } else if (WorkingTree.isRunningAnotherRevision()) {
      // Each bag of a suite has a process of its own there, and the first has built the node.
      return;
    }
    Path buildFolder = cache.writable(CmakeBuild.folderName(node));
    if (Files.exists(note) && !touchOlder(changed, Files.getLastModifiedTime(note))) {
      OutputFiles.deleteTree(buildFolder);
    }
    Map<String, String> environment = new HashMap<>();
    environment.put("Reprise_DIR", cppClient.toString());
    environment.put("REPRISE_INCLUDE_DIR", cppClient.resolve("include").toString());
    environment.put(BUILDING_VARIABLE, workspace.root().toString());
    BuildCommand command = new BuildCommand(node, environment, types, control);
    boolean succeeded = false;
    try {
      if (node.isCmakeProject()) {
        new CmakeBuild(command, buildFolder, cppClient).run();
      } else {
        runOwn(
            command,
            before.contains(FAILED)
                || changed.stream()
                    .anyMatch(
                        file -> NodeFiles.isCompiledSource(file) || file.startsWith(cppClient)));
      }
      succeeded = true;
    } finally {
      // Also after a failure, since the files that did compile have left objects behind.
      OutputFiles.replace(
          note,
          (String.join("\n", noteLines(lines).values()) + (succeeded ? "" : "\n" + FAILED))
              .getBytes(UTF_8));
    }
  }

  private void runOwn(BuildCommand command, boolean sourcesChanged) throws IOException {
    List<FileTime> programTimes = programTimes();
    command.run(node.build());
    if (!sourcesChanged
        || programTimes.isEmpty()
        || !programTimes.equals(programTimes())
        || !isOwnMakefile()) {
      return;
    }
    // A Makefile often omits headers, and in a fresh clone it can take an old program as new.
    command
        .with("MAKEFLAGS", "-B " + System.getenv().getOrDefault("MAKEFLAGS", ""))
        .run(node.build());
    Path program = node.pathsInCommand().getFirst();
    if (programTimes.equals(programTimes()) && StalePrograms.programs(node).contains(program)) {
      throw BuildFailures.of(
          node,
          "its `build:` does not write %s, even with `make -B`. Correct `build:` or `command:` in %s"
              .formatted(Workspace.forDisplay(program), node.fileForDisplay()));
    }
  }

  /** For each source, its hash and name. Those that are known keep their line. */
  private Map<Path, String> noteLines(Map<Path, String> known) throws IOException {
    NavigableSet<Path> files = new TreeSet<>(NodeFiles.of(node));
    files.addAll(CmakeBuild.filesLastCompiled(workspace, node));
    // This stands for all the generated headers.
    files.add(BuildCache.stampOf(cppClient));
    Map<Path, String> lines = new TreeMap<>();
    for (Path file : files) {
      String line = known.get(file);
      lines.put(
          file,
          line != null ? line : CodeFiles.hash(file) + "  " + CodeFiles.name(file, workspace));
    }
    return lines;
  }

  /**
   * Gives today's time to changed files that kept an old one, as after {@code mv} or {@code cp -p}.
   *
   * @return false if one of them cannot be written
   */
  private static boolean touchOlder(List<Path> changed, FileTime lastBuild) throws IOException {
    boolean all = true;
    for (Path file : changed) {
      if (Files.getLastModifiedTime(file).compareTo(lastBuild) <= 0) {
        all &= file.toFile().setLastModified(Instant.now().toEpochMilli());
      }
    }
    return all;
  }

  private List<FileTime> programTimes() throws IOException {
    List<FileTime> times = new ArrayList<>();
    for (Path program : StalePrograms.programs(node)) {
      times.add(Files.getLastModifiedTime(program));
    }
    return times;
  }

  /** The Makefiles that CMake writes know every header. */
  private boolean isOwnMakefile() throws IOException {
    return MAKE.matcher(String.join(" ", node.build())).find()
        && StalePrograms.programs(node).stream()
            .flatMap(program -> Stream.iterate(program, folder -> folder != null, Path::getParent))
            .noneMatch(folder -> Files.exists(folder.resolve("CMakeCache.txt")));
  }
}
