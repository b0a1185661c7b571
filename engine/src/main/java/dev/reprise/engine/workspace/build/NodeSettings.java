package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node type's {@code node.yaml}. A list is empty where its key is not given. Paths are kept as
 * they were written, because the build may be what makes their files.
 *
 * @param build the program and arguments of the node's own build command
 * @param isCmakeProject whether it is a C++ node that Reprise builds with CMake
 */
record NodeSettings(
    String type,
    Path folder,
    @Nullable String className,
    List<YamlNode> classpath,
    List<String> command,
    List<String> python,
    List<YamlNode> pythonPath,
    List<String> build,
    List<YamlNode> depends,
    boolean isCmakeProject) {

  static NodeSettings read(Workspace workspace, String type) throws IOException {
    Path folder = workspace.nodeFolder(type);
    Path file = Workspace.forDisplay(folder.resolve("node.yaml"));
    YamlNode yaml = Files.isRegularFile(file) ? YamlNode.read(file) : YamlNode.parse("", "");
    yaml.allowOnly("class", "classpath", "command", "python", "python_path", "build", "depends");
    List<String> command = words(yaml.get("command"));
    List<String> python = words(yaml.get("python"));
    boolean isCmakeProject = command.isEmpty() && python.isEmpty() && addsCppNode(folder);
    if (!command.isEmpty()) {
      yaml.allowOnly("command", "python_path", "build", "depends");
    } else if (!python.isEmpty()) {
      yaml.allowOnly("python", "class", "python_path", "build", "depends");
    } else if (isCmakeProject) {
      yaml.allowOnly("command", "build", "depends");
      if (yaml.get("build") != null) {
        throw yaml.key("build")
            .error(
                "name the program that this builds, as `command:`. Or remove `build:`, and Reprise"
                    + " builds CMakeLists.txt itself");
      }
    }
    YamlNode named = yaml.get("class");
    return new NodeSettings(
        type,
        folder,
        named == null ? null : named.asText(),
        entries(yaml.get("classpath")),
        command,
        python,
        entries(yaml.get("python_path")),
        buildCommand(yaml.get("build")),
        entries(yaml.get("depends")),
        isCmakeProject);
  }

  /** Whether a tool other than Reprise's Java compiler runs before the node does. */
  boolean hasBuild() {
    return isCmakeProject || !build.isEmpty();
  }

  Path fileForDisplay() {
    return Workspace.forDisplay(folder.resolve("node.yaml"));
  }

  /** What the words of {@code command} would name if they were paths, the program first. */
  List<Path> pathsInCommand() {
    return command.stream().map(this::pathInCommand).toList();
  }

  /** For a word such as {@code ../run.py} or {@code --config=../a.yaml}. */
  Path pathInCommand(String word) {
    return folder.resolve(word.replaceFirst("^-[\\w-]+=", "")).normalize();
  }

  private static boolean addsCppNode(Path folder) throws IOException {
    Path lists = folder.resolve("CMakeLists.txt");
    return Files.isRegularFile(lists)
        && new String(Files.readAllBytes(lists), UTF_8).contains("reprise_add_node");
  }

  /** Text is run by the shell, and a list is a program with its arguments. */
  private static List<String> buildCommand(@Nullable YamlNode written) {
    if (written == null) {
      return List.of();
    }
    List<YamlNode> parts = entries(written);
    if (parts.isEmpty() || parts.getFirst().asText().isBlank()) {
      throw written.error("name the command that builds the node, as in `build: make`");
    }
    return written.isList() ? words(written) : List.of("sh", "-ec", written.asText());
  }

  /** A program, or a list of it and its arguments. No shell splits them. */
  private static List<String> words(@Nullable YamlNode written) {
    if (written == null) {
      return List.of();
    }
    List<YamlNode> words = entries(written);
    if (words.isEmpty()) {
      throw written.error("name a program, as in [./planner, --fast]");
    }
    return words.stream().map(YamlNode::asText).toList();
  }

  private static List<YamlNode> entries(@Nullable YamlNode written) {
    if (written == null) {
      return List.of();
    }
    List<YamlNode> entries =
        written.isList() || written.isNull() ? written.asList() : List.of(written);
    for (YamlNode entry : entries) {
      if (entry.asText().contains("\0")) {
        throw entry.error(
            "no path or command can hold a NUL character. Use single quotes to keep a backslash");
      }
    }
    return entries;
  }
}
