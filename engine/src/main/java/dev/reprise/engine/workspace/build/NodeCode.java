package dev.reprise.engine.workspace.build;

import java.io.Serializable;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The code that one node type ran. Recordings store it, so component names are format. Files are
 * named by {@link CodeFiles#name}, and each has a hash of its contents.
 *
 * @param folderHash of the files in the node's folder, apart from its jars
 * @param listed the files that are known before the node starts: its jars, or its program
 * @param loaded the files outside its folder that its process loaded: modules and native libraries
 * @param complete whether the run had ended, so that nothing more can have been loaded
 */
public record NodeCode(
    String folderHash,
    SortedMap<String, String> listed,
    SortedMap<String, String> loaded,
    boolean complete)
    implements Serializable {

  static NodeCode beforeRun(String folderHash, SortedMap<String, String> listed) {
    return new NodeCode(folderHash, listed, new TreeMap<>(), false);
  }

  public SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>(loaded);
    files.putAll(listed);
    return files;
  }
}
