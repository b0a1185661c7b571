package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeFiles;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.engine.workspace.git.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The code of one shard, as hashes by name.
 *
 * @param ran the parts of the workspace and the other files that its replays used
 * @param unused the other parts of the workspace, which another shard may have used
 */
record ShardCode(SortedMap<String, String> ran, SortedMap<String, String> unused) {
  static ShardCode none() {
    return new ShardCode(new TreeMap<>(), new TreeMap<>());
  }

  /** To be called before any node runs, since one may write into its folder. */
  static ShardCode of(Workspace workspace) {
    ShardCode code = none();
    Set<Path> ignored = Checkout.ignoredFiles(workspace.root().resolve("nodes"));
    Predicate<Path> counts = file -> counts(file, ignored);
    for (String type : workspace.nodeTypes()) {
      Set<Path> products = NodeFiles.products(workspace, type);
      code.unused.put(
          "nodes/" + type,
          hash(workspace.nodeFolder(type), counts.and(file -> !products.contains(file))));
    }
    for (Path graph : workspace.graphFiles()) {
      code.unused.put("graphs/" + Workspace.stem(graph), hash(graph, counts));
    }
    code.unused.put("schemas", hash(workspace.root().resolve("schemas"), counts));
    return code;
  }

  /** The names of what some shard ran, and another had in a different version. */
  static List<String> differences(Collection<ShardCode> shards) {
    return shards.stream()
        .flatMap(shard -> shard.ran.keySet().stream())
        .distinct()
        .filter(
            name ->
                shards.stream()
                        .map(shard -> shard.ran.getOrDefault(name, shard.unused.get(name)))
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                    > 1)
        .sorted()
        .toList();
  }

  /** From any thread. */
  synchronized void add(RanCode used) {
    for (Map.Entry<String, String> part : Map.copyOf(unused).entrySet()) {
      if (used.parts().stream().anyMatch(name -> (part.getKey() + "/").startsWith(name + "/"))) {
        ran.put(part.getKey(), part.getValue());
        unused.remove(part.getKey());
      }
    }
    ran.putAll(used.files());
  }

  /** What cannot be read fails the replays that need it, and must not fail the others. */
  private static String hash(Path part, Predicate<Path> counts) {
    try {
      ContentHash hash = new ContentHash();
      hash.addFiles(part, SourceFiles.in(part).stream().filter(counts).toList());
      return hash.hex();
    } catch (IOException missingOrUnreadable) {
      return "";
    }
  }

  /**
   * What git ignores is mostly logs and a build's leftovers, which differ on every machine. A jar
   * is compared by its classes, as one of the files that ran.
   */
  private static boolean counts(Path file, Set<Path> ignored) {
    String name = String.valueOf(file.getFileName());
    return !name.endsWith(".jar")
        && (!ignored.contains(file)
            || Files.isExecutable(file)
            || name.matches(".*\\.(java|py|so)|node\\.yaml"));
  }
}
