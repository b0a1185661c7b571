package dev.reprise.engine.workspace.build;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Serializable;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The code that one node type ran. Recordings store it, so component names are format. Files are
 * named by {@link CodeFiles#name}, and each has a hash of its contents.
 *
 * @param folderHash of the files in the node's folder, apart from its jars
 * @param listed the files that are known before the node starts: its jars or its program, and what
 *     it depends on
 * @param loaded the files outside its folder that its process loaded: modules and native libraries
 * @param complete whether the run had ended, so that nothing more can have been loaded
 * @param compiledFrom for a program that Reprise does not build, its hash and those of its sources
 */
public record NodeCode(
    String folderHash,
    SortedMap<String, String> listed,
    SortedMap<String, String> loaded,
    boolean complete,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> compiledFrom)
    implements Serializable {

  public NodeCode(
      String folderHash,
      SortedMap<String, String> listed,
      SortedMap<String, String> loaded,
      boolean complete) {
    this(folderHash, listed, loaded, complete, Map.of());
  }

  static NodeCode beforeRun(String folderHash, SortedMap<String, String> listed) {
    return new NodeCode(folderHash, listed, new TreeMap<>(), false);
  }

  public SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>(loaded);
    files.putAll(listed);
    return files;
  }
}
