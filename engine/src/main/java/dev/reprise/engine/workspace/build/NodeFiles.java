package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that people edit to change a node: its folder's, and what node.yaml names. */
public final class NodeFiles {
  private static final Pattern COMPILED_SOURCE =
      Pattern.compile(
          "(?i).*\\.(c|cc|cpp|cxx|c\\+\\+|h|hh|hpp|hxx|inl|ipp|tpp|cu|cuh|s|rs|go|zig|swift|f|f90|java|kt|scala)");

  private NodeFiles() {}

  /** Every file whose change can change a replay, as far as that is known before one runs. */
  public static NavigableSet<Path> ofWorkspace(Workspace workspace) throws IOException {
    NavigableSet<Path> files = new TreeSet<>();
    for (String name : List.of("graphs", "schemas")) {
      files.addAll(inFolder(workspace.root().resolve(name), false));
    }
    for (String type : workspace.nodeTypes()) {
      try {
        NodeSettings settings = NodeSettings.read(workspace, type);
        files.addAll(of(settings));
        for (YamlNode entry : settings.pythonPath()) {
          files.addAll(matches(settings, entry));
        }
        files.addAll(CmakeBuild.filesLastCompiled(workspace, settings));
        if (!settings.hasBuild()) {
          settings.pathsInCommand().stream().filter(BuildProducts::isCompiled).forEach(files::add);
          for (YamlNode entry : settings.classpath()) {
            files.addAll(matches(settings, entry));
          }
        }
      } catch (RuntimeException reportedByItsBuild) {
        files.addAll(inFolder(workspace.nodeFolder(type), false));
      }
    }
    return files;
  }

  /** Those of one type's folder and of its {@code depends}, by their paths without links. */
  public static NavigableSet<Path> ofType(Workspace workspace, String type) throws IOException {
    Collection<Path> found;
    try {
      found = of(NodeSettings.read(workspace, type));
    } catch (RuntimeException reportedByItsBuild) {
      found = inFolder(workspace.nodeFolder(type), false);
    }
    NavigableSet<Path> files = new TreeSet<>();
    for (Path file : found) {
      files.add(file.toRealPath());
    }
    return files;
  }

  /** What the node's build has left in its folder. Empty if it has no build, or cannot be read. */
  public static Set<Path> products(Workspace workspace, String type) {
    try {
      NodeSettings settings = NodeSettings.read(workspace, type);
      Set<Path> files = new HashSet<>(inFolder(settings.folder(), false));
      inFolder(settings.folder(), settings.hasBuild()).forEach(files::remove);
      return files;
    } catch (IOException | RuntimeException reportedByItsBuild) {
      return Set.of();
    }
  }

  /** Those of the folder and of {@code depends} that exist now, without what a build makes. */
  static NavigableSet<Path> of(NodeSettings settings) throws IOException {
    NavigableSet<Path> files = new TreeSet<>(inFolder(settings.folder(), settings.hasBuild()));
    for (YamlNode entry : settings.depends()) {
      files.addAll(matches(settings, entry));
    }
    return files;
  }

  /**
   * The files of {@code depends}, apart from those in the node's folder.
   *
   * @throws RepriseException if an entry matches nothing
   */
  static NavigableSet<Path> depends(NodeSettings settings) throws IOException {
    NavigableSet<Path> files = new TreeSet<>();
    for (YamlNode entry : settings.depends()) {
      List<Path> matches = matches(settings, entry);
      if (matches.isEmpty()) {
        throw nothingAt(settings, entry, "no file matches");
      }
      files.addAll(matches);
    }
    files.removeIf(file -> file.startsWith(settings.folder()));
    return files;
  }

  /**
   * @throws RepriseException if an entry does not exist
   */
  static List<Path> pythonPath(NodeSettings settings) {
    List<Path> folders = new ArrayList<>();
    for (YamlNode entry : settings.pythonPath()) {
      Path folder = settings.folder().resolve(entry.asText()).normalize();
      if (!Files.isDirectory(folder)) {
        throw nothingAt(settings, entry, "there is no folder");
      }
      folders.add(folder);
    }
    return folders;
  }

  /** Whether the file is a source in a language that must be compiled. */
  static boolean isCompiledSource(Path file) {
    return COMPILED_SOURCE.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** An entry is a file, a folder, or a pattern in which two stars stand for any folders. */
  private static List<Path> matches(NodeSettings settings, YamlNode entry) throws IOException {
    String written = entry.asText();
    int star = written.indexOf('*');
    if (star < 0) {
      Path path = settings.folder().resolve(written).normalize();
      return Files.isRegularFile(path) ? List.of(path) : inFolder(path, true);
    }
    int patternStart = written.lastIndexOf('/', star) + 1;
    Path base = settings.folder().resolve(written.substring(0, patternStart)).normalize();
    try {
      PathMatcher pattern =
          base.getFileSystem()
              .getPathMatcher("glob:" + written.substring(patternStart).replace("**/", "{**/,}"));
      return inFolder(base, false).stream()
          .filter(file -> pattern.matches(base.relativize(file)))
          .toList();
    } catch (PatternSyntaxException invalid) {
      throw entry.error("`" + written + "` is not a file pattern, such as ../../lib/**/*.hpp");
    }
  }

  static List<Path> inFolder(Path folder, boolean withoutProducts) throws IOException {
    return Files.isDirectory(folder)
        ? SourceFiles.in(
            folder,
            path ->
                path.toString().endsWith("~") || (withoutProducts && BuildProducts.contains(path)))
        : List.of();
  }

  private static RepriseException nothingAt(NodeSettings settings, YamlNode entry, String problem) {
    return RepriseException.of(
        ExitCode.NODE_FAILED,
        entry.error(
            "%s `%s`. Give its path from %s"
                .formatted(problem, entry.asText(), Workspace.forDisplay(settings.folder()))));
  }
}
