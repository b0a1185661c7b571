package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.base.process.Programs;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.WorkingTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds a C++ node's CMake project, in the workspace's cache.
 *
 * @param client the folder of the C++ headers and the CMake package
 */
record CmakeBuild(BuildCommand command, Path buildFolder, Path client) {
  /** The variables that CMake reads only when it first configures a folder. */
  private static final List<String> TOOLCHAIN_VARIABLES =
      List.of(
          "CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "CMAKE_BUILD_TYPE", "CMAKE_PREFIX_PATH");

  private static final Pattern OBJECT = Pattern.compile(" -o (?:\"([^\"]+)\"|(\\S+))");

  /** A word of a compiler's dependency file, in which a backslash escapes a space. */
  private static final Pattern DEPENDENCY = Pattern.compile("(?:\\\\[ #]|[^\\s\\\\\\x00])++");

  static String folderName(NodeSettings node) {
    return "build/" + node.type();
  }

  void run() throws IOException {
    NodeSettings node = command.node();
    for (String tool : List.of("cmake", "make")) {
      if (Programs.find(tool, node.folder()).isEmpty()) {
        throw BuildFailures.of(
            node,
            "there is no `%s` on PATH. A C++ node needs CMake, make and a compiler; on Debian or Ubuntu: apt install cmake make g++"
                .formatted(tool));
      }
    }
    // A build folder that was copied with its workspace would still compile the original's sources.
    ContentHash toolchain = new ContentHash();
    toolchain.add(node.folder() + "\n" + buildFolder + "\n" + client);
    TOOLCHAIN_VARIABLES.forEach(name -> toolchain.add(String.valueOf(System.getenv(name))));
    String toolchainKey = toolchain.hex();
    Path toolchainStamp = buildFolder.resolve("reprise-toolchain");
    if (!holds(toolchainStamp, toolchainKey)) {
      OutputFiles.deleteTree(buildFolder);
      OutputFiles.replace(toolchainStamp, toolchainKey.getBytes(UTF_8));
    }
    String projectKey = projectKey();
    Path projectStamp = buildFolder.resolve("reprise-project");
    if (!holds(projectStamp, projectKey)) {
      Files.deleteIfExists(projectStamp);
      configure();
      OutputFiles.replace(projectStamp, projectKey.getBytes(UTF_8));
    }
    String jobs = String.valueOf(Runtime.getRuntime().availableProcessors());
    command.run(
        List.of(
            "cmake",
            "--build",
            buildFolder.toString(),
            "--parallel",
            System.getenv().getOrDefault("CMAKE_BUILD_PARALLEL_LEVEL", jobs)));
  }

  /**
   * The program of the project's only {@code reprise_add_node}, or of the one named after the type.
   */
  static Path program(NodeSettings node, Path buildFolder) throws IOException {
    Path targets = Files.createDirectories(buildFolder.resolve("reprise-nodes"));
    List<Path> notes = SourceFiles.in(targets);
    Path note = notes.size() == 1 ? notes.getFirst() : targets.resolve(node.type() + "_node");
    if (!Files.exists(note)) {
      throw BuildFailures.of(
          node,
          "its CMakeLists.txt adds %s nodes. It must call reprise_add_node(%s_node SOURCE...)"
              .formatted(notes.size(), node.type()));
    }
    return Path.of(Files.readString(note));
  }

  /** The team's files that the compiler read in the last build, from its dependency files. */
  static NavigableSet<Path> filesLastCompiled(Workspace workspace, NodeSettings node)
      throws IOException {
    NavigableSet<Path> files = new TreeSet<>();
    Path database = workspace.cache().resolve(folderName(node)).resolve("compile_commands.json");
    if (!node.isCmakeProject() || !Files.exists(database)) {
      return files;
    }
    Predicate<Path> isOfTeam = WorkingTree.filesOfTeam(workspace);
    byte[] wrapped = ("{\"units\":" + Files.readString(database) + "}").getBytes(UTF_8);
    for (JsonNode unit :
        Json.parseObject(wrapped).map(all -> all.path("units")).orElse(Json.object())) {
      Path folder = Path.of(unit.path("directory").asText());
      Matcher object = OBJECT.matcher(unit.path("command").asText());
      Path list =
          object.find()
              ? folder.resolve(object.group(object.group(1) != null ? 1 : 2) + ".d")
              : null;
      if (list != null && Files.exists(list)) {
        DEPENDENCY
            .matcher(new String(Files.readAllBytes(list), UTF_8))
            .results()
            .map(word -> folder.resolve(word.group().replace("\\", "")).normalize())
            .filter(file -> isOfTeam.test(file) && !file.startsWith(workspace.cache()))
            .filter(Files::isRegularFile)
            .forEach(files::add);
      }
    }
    return files;
  }

  /** Starts without CMake's cache, which would keep the old default of an edited option. */
  private void configure() throws IOException {
    Files.deleteIfExists(buildFolder.resolve("CMakeCache.txt"));
    OutputFiles.deleteTree(buildFolder.resolve("reprise-nodes"));
    command.run(
        List.of(
            "cmake",
            "--log-level=WARNING",
            "--no-warn-unused-cli",
            "-G",
            "Unix Makefiles",
            "-S",
            command.node().folder().toString(),
            "-B",
            buildFolder.toString(),
            "-DReprise_DIR=" + client,
            "-DCMAKE_BUILD_TYPE=" + buildType(),
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            "-DCMAKE_RULE_MESSAGES=OFF",
            "-DCMAKE_TARGET_MESSAGES=OFF"));
  }

  private String buildType() {
    String usual = System.getenv().getOrDefault("CMAKE_BUILD_TYPE", "RelWithDebInfo");
    return command.environment().getOrDefault("CMAKE_BUILD_TYPE", usual);
  }

  /** Changes with the CMake files, and with the node's file names, which a project may glob. */
  private String projectKey() throws IOException {
    ContentHash hash = new ContentHash();
    for (Path file : NodeFiles.of(command.node())) {
      hash.add(file.toString());
      if (file.endsWith("CMakeLists.txt") || file.toString().endsWith(".cmake")) {
        hash.addContents(file);
      }
    }
    return hash.hex();
  }

  private static boolean holds(Path stamp, String key) throws IOException {
    return Files.exists(stamp) && new String(Files.readAllBytes(stamp), UTF_8).equals(key);
  }
}
