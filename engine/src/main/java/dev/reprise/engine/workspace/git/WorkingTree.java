package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;

/** The user's own files, which a run of another revision must not take code from. */
public record WorkingTree(Path top) {
  /** Names the tree in a process that runs another revision. */
  public static final String VARIABLE = "REPRISE_WORKING_TREE";

  /** Whether this process runs in a checkout of ours, whose files nobody edits. */
  public static boolean isRunningAnotherRevision() {
    return System.getenv(VARIABLE) != null;
  }

  /** False inside a virtual or conda environment, which all revisions share. */
  public boolean holds(Path file) {
    for (Path folder = file;
        folder != null && folder.startsWith(top);
        folder = folder.getParent()) {
      if (Files.exists(folder.resolve("pyvenv.cfg"))
          || Files.isDirectory(folder.resolve("conda-meta"))) {
        return false;
      }
    }
    return file.startsWith(top);
  }

  /**
   * @throws RepriseException if this process runs another revision, and a node of it has run a file
   *     of the working tree. Both sides would then have today's code
   */
  public static void refuseCodeFromIt(Path file, Workspace workspace) {
    String top = System.getenv(VARIABLE);
    if (top != null
        && !file.startsWith(workspace.root())
        && new WorkingTree(Path.of(top)).holds(file)) {
      throw RepriseException.refused(
          "a node of this revision ran "
              + file
              + ", which is today's file. That happens with an absolute path or an editable"
              + " install: name the folder by a relative path, or in PYTHONPATH");
    }
  }
}
