package dev.reprise.engine.workspace;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.engine.workspace.graph.Ros2Entry;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that the user chose. It is the only place that code is ever loaded from. */
public record Workspace(Path root) {

  /** The given folder, or else the nearest one, upwards from here, that has {@code graphs/}. */
  public static Workspace resolve(@Nullable Path chosen) {
    if (chosen != null) {
      if (!Files.isDirectory(chosen.resolve("graphs"))) {
        throw RepriseException.refused(
            chosen + " is not a workspace: it has no graphs/ folder. `reprise init DIR` makes one");
      }
      return new Workspace(chosen.toAbsolutePath().normalize());
    }
    Path here = Path.of("").toAbsolutePath();
    return nearest(here)
        .orElseThrow(
            () ->
                RepriseException.refused(
                    "no workspace: neither "
                        + here
                        + " nor a folder above it has graphs/. Name one with --workspace DIR, or"
                        + " make one with `reprise init DIR`"));
  }

  public static Optional<Workspace> nearest(Path start) {
    for (Path folder = start.toAbsolutePath().normalize();
        folder != null;
        folder = folder.getParent()) {
      if (Files.isDirectory(folder.resolve("graphs"))) {
        return Optional.of(new Workspace(folder));
      }
    }
    return Optional.empty();
  }

  /** The built-in types, those of a sourced ROS 2, and those of the workspace if there is one. */
  public static TypeCatalog types(@Nullable Workspace workspace) {
    TypeCatalog shared = TypeCatalog.builtIn().withRosInstall(System.getenv("AMENT_PREFIX_PATH"));
    return workspace == null ? shared : shared.withWorkspace(workspace.root().resolve("schemas"));
  }

  /**
   * @param name may come from a recording, so it only ever picks among the files that are there
   */
  public Graph graph(String name) {
    return GraphReader.read(YamlNode.read(graphFile(name)), name);
  }

  /** How to launch the graph's {@code ros2:} entries. */
  public List<Ros2Entry> ros2Entries(String graphName) {
    return Ros2Entry.read(YamlNode.read(graphFile(graphName)));
  }

  /** See {@link Graph#ros2Hashes}. */
  public Map<String, String> ros2Hashes(String graphName) {
    Map<String, String> hashes = new TreeMap<>();
    ros2Entries(graphName).forEach(entry -> hashes.put(entry.id(), entry.hash(root)));
    return hashes;
  }

  public List<Path> graphFiles() {
    return children("graphs", file -> !stem(file).equals(fileName(file)));
  }

  public Path graphFile(String name) {
    List<Path> files = graphFiles();
    List<Path> matches = files.stream().filter(file -> stem(file).equals(name)).toList();
    if (matches.size() > 1) {
      throw RepriseException.refused(
          "both graphs/"
              + name
              + ".yaml and graphs/"
              + name
              + ".yml exist in "
              + root
              + ". Remove one");
    }
    if (matches.isEmpty()) {
      throw missing("graph", name, files.stream().map(Workspace::stem).toList());
    }
    return forDisplay(matches.getFirst());
  }

  public List<String> nodeTypes() {
    return children(
            "nodes", folder -> Files.isDirectory(folder) && GraphReader.isName(fileName(folder)))
        .stream()
        .map(Workspace::fileName)
        .toList();
  }

  public Path nodeFolder(String type) {
    List<String> types = nodeTypes();
    if (!types.contains(type)) {
      throw missing("node type", type, types);
    }
    return root.resolve("nodes").resolve(type);
  }

  /**
   * The file of that name, if it exists and lies inside the workspace once links are followed.
   *
   * @param name may come from a recording
   */
  public Optional<Path> fileInside(String name) {
    try {
      Path file = root.resolve(name).normalize();
      return file.startsWith(root.normalize())
              && Files.isRegularFile(file)
              && file.toRealPath().startsWith(root.toRealPath())
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException | InvalidPathException noSuchFile) {
      return Optional.empty();
    }
  }

  /** Where builds are kept. It can be removed at any time. */
  public Path cache() {
    return root.resolve(".reprise");
  }

  /** The same file, named from the current folder if it lies below that. */
  public static Path forDisplay(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return file.startsWith(here) && !file.equals(here) ? here.relativize(file) : file;
  }

  private RepriseException missing(String kind, String name, List<String> known) {
    return RepriseException.refused(
        "the workspace "
            + root
            + " has no "
            + kind
            + " '"
            + name
            + "'"
            + Suggestions.didYouMean(name, known)
            + (known.isEmpty() ? ", nor any other" : ". It has: " + String.join(", ", known)));
  }

  private List<Path> children(String folder, Predicate<Path> wanted) {
    if (!Files.isDirectory(root.resolve(folder))) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(root.resolve(folder))) {
      return children.filter(wanted).sorted().toList();
    } catch (IOException failure) {
      throw RepriseException.cannot("list " + root.resolve(folder), failure);
    }
  }

  /** The name of the graph in a file. */
  public static String stem(Path file) {
    return fileName(file).replaceFirst("\\.ya?ml$", "");
  }

  private static String fileName(Path file) {
    return String.valueOf(file.getFileName());
  }
}
