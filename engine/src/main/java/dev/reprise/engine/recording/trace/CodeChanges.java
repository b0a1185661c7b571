package dev.reprise.engine.recording.trace;

import dev.reprise.engine.workspace.build.CodeFiles;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.graph.Graph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What differs in one node's code between two runs. */
final class CodeChanges {

  private CodeChanges() {}

  static List<Change> between(
      RunManifest then, Graph.Node thenNode, RunManifest now, Graph.Node nowNode) {
    NodeCode before = then.code().get(thenNode.type());
    NodeCode after = now.code().get(nowNode.type());
    Change ofFolder = Change.ofCode(nowNode.id(), List.of());
    if (before == null || after == null) {
      return Objects.equals(
              then.sourceHashes().get(thenNode.type()), now.sourceHashes().get(nowNode.type()))
          ? List.of()
          : List.of(ofFolder);
    }
    List<Change> changes = new ArrayList<>();
    if (!before.folderHash().equals(after.folderHash())) {
      changes.add(ofFolder);
    }
    List<Change.File> files = changedFiles(before, after);
    if (!files.isEmpty()) {
      changes.add(Change.ofCode(nowNode.id(), files));
    }
    return changes;
  }

  /**
   * A file that has only moved is no change. Nor is a module that is no longer loaded, as the run
   * may have ended first, or one that an installed package loads on some machines only.
   */
  private static List<Change.File> changedFiles(NodeCode before, NodeCode after) {
    Map<String, String> old = before.files();
    Map<String, String> current = after.files();
    Set<String> oldHashes = new HashSet<>(old.values());
    Set<String> currentHashes = new HashSet<>(current.values());
    List<Change.File> files = new ArrayList<>();
    current.forEach(
        (name, hash) -> {
          if (old.containsKey(name)) {
            if (!hash.equals(old.get(name))) {
              files.add(new Change.File(name, Change.File.Status.EDITED));
            }
          } else if (!oldHashes.contains(hash)
              && (after.listed().containsKey(name)
                  || (before.complete() && !CodeFiles.isInstalled(name)))) {
            files.add(new Change.File(name, Change.File.Status.NEW));
          }
        });
    before
        .listed()
        .forEach(
            (name, hash) -> {
              if (!current.containsKey(name) && !currentHashes.contains(hash)) {
                files.add(new Change.File(name, Change.File.Status.GONE));
              }
            });
    return files;
  }
}
