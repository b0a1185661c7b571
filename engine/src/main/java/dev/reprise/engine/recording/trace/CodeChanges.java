package dev.reprise.engine.recording.trace;

import dev.reprise.engine.workspace.build.CodeFiles;
import dev.reprise.engine.workspace.build.NodeCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What differs in one node's code between two runs, in words. */
final class CodeChanges {
  private static final String CHANGED = "its code changed";
  private static final int MAX_NAMED = 5;

  private CodeChanges() {}

  static List<String> between(RunManifest then, String thenType, RunManifest now, String nowType) {
    NodeCode before = then.code().get(thenType);
    NodeCode after = now.code().get(nowType);
    if (before == null || after == null) {
      return Objects.equals(then.sourceHashes().get(thenType), now.sourceHashes().get(nowType))
          ? List.of()
          : List.of(CHANGED);
    }
    List<String> changes = new ArrayList<>();
    if (!before.folderHash().equals(after.folderHash())) {
      changes.add(CHANGED);
    }
    List<String> files = changedFiles(before, after);
    if (!files.isEmpty()) {
      changes.add(
          CHANGED
              + " in "
              + String.join(", ", files.subList(0, Math.min(MAX_NAMED, files.size())))
              + (files.size() > MAX_NAMED ? " and " + (files.size() - MAX_NAMED) + " more" : ""));
    }
    return changes;
  }

  /**
   * A file that has only moved is no change. Nor is a module that is no longer loaded, as the run
   * may have ended first, or one that an installed package loads on some machines only.
   */
  private static List<String> changedFiles(NodeCode before, NodeCode after) {
    Map<String, String> old = before.files();
    Map<String, String> current = after.files();
    Set<String> oldHashes = new HashSet<>(old.values());
    Set<String> currentHashes = new HashSet<>(current.values());
    List<String> files = new ArrayList<>();
    current.forEach(
        (name, hash) -> {
          if (old.containsKey(name)) {
            if (!hash.equals(old.get(name))) {
              files.add(name);
            }
          } else if (!oldHashes.contains(hash)
              && (after.listed().containsKey(name)
                  || (before.complete() && !CodeFiles.isInstalled(name)))) {
            files.add(name + " (new)");
          }
        });
    before
        .listed()
        .forEach(
            (name, hash) -> {
              if (!current.containsKey(name) && !currentHashes.contains(hash)) {
                files.add(name + " (gone)");
              }
            });
    return files;
  }
}
