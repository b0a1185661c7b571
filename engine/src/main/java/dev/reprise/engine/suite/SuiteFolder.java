package dev.reprise.engine.suite;

import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.mcap.open.Recordings;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a suite's recordings and their tolerance files. */
record SuiteFolder(Path root) {
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(mcap|db3|bag)(\\.zstd?)?$");
  private static final String BAG_METADATA = "metadata.yaml";

  /**
   * By name. A file that is named like a recording counts whatever it holds, so that an empty or
   * damaged one fails and is not passed over.
   */
  List<Member> members() {
    if (!Files.exists(root)) {
      throw RepriseException.refused("there is no folder " + root);
    }
    List<Member> members = new ArrayList<>();
    try {
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
                throws IOException {
              if (isHidden(folder)) {
                return FileVisitResult.SKIP_SUBTREE;
              }
              if (Recordings.looksLikeRecording(folder.resolve(BAG_METADATA))) {
                members.add(member(folder, sizeOfFolder(folder)));
                return FileVisitResult.SKIP_SUBTREE;
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (file.equals(root)
                  || (!isHidden(file)
                      && (EXTENSION.matcher(file.toString()).find()
                          // Only a broken link is seen as a link, and it may stand for a folder of
                          // recordings.
                          || attributes.isSymbolicLink()
                          || (attributes.isRegularFile()
                              && Recordings.looksLikeRecording(file))))) {
                members.add(member(file, attributes.size()));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              if (failure instanceof FileSystemLoopException || isHidden(file)) {
                return FileVisitResult.CONTINUE;
              }
              throw failure;
            }
          });
    } catch (IOException failure) {
      throw RepriseException.cannot("search " + root + " for recordings", failure);
    }
    if (members.isEmpty()) {
      throw RepriseException.refused(
          root
              + " holds no recording, so nothing is proven. Record a baseline into it with `reprise"
              + " graph run GRAPH --record FILE`");
    }
    members.sort(Comparator.comparing(Member::name));
    return members;
  }

  /** Its own, else the one that the user named, else the nearest shared one within the suite. */
  @Nullable Path tolerance(Member member, @Nullable Path named) {
    Path file = member.file();
    String stem = EXTENSION.matcher(String.valueOf(file.getFileName())).replaceFirst("");
    Path found = yaml(file, stem + ".tolerance");
    found = found == null ? named : found;
    for (Path inside = file;
        found == null && inside != null;
        inside =
            inside.equals(root) || root.equals(inside.getParent()) ? null : inside.getParent()) {
      found = yaml(inside, "tolerance");
    }
    return found;
  }

  private static @Nullable Path yaml(Path sibling, String stem) {
    List<Path> files =
        Stream.of(".yaml", ".yml")
            .map(extension -> sibling.resolveSibling(stem + extension))
            .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
            .toList();
    if (files.size() > 1) {
      throw new RepriseException(
          ExitCode.INVALID_TOLERANCE,
          "both " + files.get(0) + " and " + files.get(1) + " exist. Remove one");
    }
    return files.isEmpty() ? null : files.getFirst();
  }

  private Member member(Path file, long sizeBytes) {
    String name =
        String.valueOf(
            file.equals(root)
                ? file.toAbsolutePath().normalize().getFileName()
                : root.relativize(file));
    return new Member(
        Normalizer.normalize(name.replace(File.separatorChar, '/'), Normalizer.Form.NFC),
        file,
        sizeBytes);
  }

  private boolean isHidden(Path file) {
    return !file.equals(root) && String.valueOf(file.getFileName()).startsWith(".");
  }

  private static long sizeOfFolder(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
