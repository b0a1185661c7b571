package dev.reprise.engine.workspace.git;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The user's own files, which a run of another revision must not take code from. */
public record WorkingTree(Path top) {
  /** Names the tree in a process that runs another revision. */
  public static final String VARIABLE = "REPRISE_WORKING_TREE";

  /** In such a process, when the working tree was built: two instants, with a slash between. */
  public static final String BUILD_TIME_VARIABLE = "REPRISE_WORKING_TREE_BUILT";

  /**
   * Tells the team's files from those of the system and of installed packages. They lie in the
   * workspace, in its repository, or in the working tree of which this is another revision.
   */
  public static Predicate<Path> filesOfTeam(Workspace workspace) {
    List<WorkingTree> trees =
        Stream.concat(
                Stream.iterate(workspace.root(), Objects::nonNull, Path::getParent)
                    .filter(folder -> Files.exists(folder.resolve(".git")))
                    .limit(1),
                Stream.ofNullable(System.getenv(VARIABLE)).map(Path::of))
            .map(WorkingTree::new)
            .toList();
    return file ->
        file.startsWith(workspace.root()) || trees.stream().anyMatch(tree -> tree.holds(file));
  }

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
   *     of the working tree, or one that its build wrote. Both sides would then have today's code
   */
  public static void refuseCodeFromIt(Path file) throws IOException {
    String top = System.getenv(VARIABLE);
    if (top == null || !Files.exists(file)) {
      return;
    }
    Path real = file.toRealPath();
    if (new WorkingTree(Path.of(top)).holds(real)) {
      throw RepriseException.refused(
          "a node of this revision ran "
              + real
              + ", which is today's file. That happens with an absolute path or an editable"
              + " install: name the folder by a relative path, or in PYTHONPATH");
    }
    String built = System.getenv(BUILD_TIME_VARIABLE);
    if (built != null && wasWrittenDuring(built, real)) {
      throw RepriseException.refused(
          "a node of this revision ran "
              + real
              + ", which today's --build wrote. The builds of both revisions install to that place:"
              + " have --build install below the current folder, as into a .venv of its own");
    }
  }

  /**
   * An installer may keep a file's old time, but not the time of its inode's last change. That also
   * moves when a package cache links to the file again, so it counts only for a file with one name.
   */
  private static boolean wasWrittenDuring(String interval, Path file) throws IOException {
    boolean hasOwnInode =
        file.getFileSystem().supportedFileAttributeViews().contains("unix")
            && Files.getAttribute(file, "unix:nlink").equals(1);
    Instant written =
        ((FileTime) Files.getAttribute(file, hasOwnInode ? "unix:ctime" : "lastModifiedTime"))
            .toInstant();
    String[] ends = interval.split("/", 2);
    return written.isAfter(Instant.parse(ends[0])) && written.isBefore(Instant.parse(ends[1]));
  }
}
