package dev.reprise.engine.base.files;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Lists the files of a folder that can be code or its resources. */
public final class SourceFiles {
  private SourceFiles() {}

  /** Sorted, and without hidden files, Python's bytecode and recordings. Links are followed. */
  public static List<Path> in(Path root) throws IOException {
    return in(root, _ -> false);
  }

  /**
   * @param alsoLeftOut is asked about files and folders
   */
  public static List<Path> in(Path root, Predicate<Path> alsoLeftOut) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return isLeftOut(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !isLeftOut(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof FileSystemLoopException || isLeftOut(file)) {
              return FileVisitResult.CONTINUE;
            }
            throw failure;
          }

          private boolean isLeftOut(Path path) {
            String name = String.valueOf(path.getFileName());
            return !path.equals(root)
                && (name.startsWith(".")
                    || name.equals("__pycache__")
                    || name.endsWith(".mcap")
                    || alsoLeftOut.test(path));
          }
        });
    Collections.sort(files);
    return files;
  }
}
