package dev.reprise.engine.check.suite;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.workspace.git.Checkout;
import dev.reprise.mcap.container.open.Recordings;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a suite's recordings and their tolerance files. */
record SuiteFolder(Path root) {
  private static final String BAG_METADATA = "metadata.yaml";

  /**
   * By name. A file that is named like a recording counts whatever it holds, and so does one that
   * stands for a missing recording, so that each fails and is not passed over.
   *
   * @param namedTolerance belongs to no one recording, whatever it is called
   */
  List<Member> members(@Nullable Path namedTolerance) {
    if (!Files.exists(root)) {
      throw RepriseException.refused("there is no folder " + root);
    }
    Search search = new Search();
    List<Member> members = search.recordings;
    try {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, search);
      MissingBaselines missing = new MissingBaselines(members.stream().map(Member::file).toList());
      for (Path file : search.otherFiles) {
        if (namedTolerance == null || !OutputFiles.isSame(file, namedTolerance)) {
          missing.problem(file).ifPresent(problem -> members.add(member(file, 0, problem)));
        }
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("search " + root + " for recordings", failure);
    }
    for (Path absent : Checkout.notCheckedOut(root.toAbsolutePath().normalize())) {
      Path inside = root.toAbsolutePath().normalize().relativize(absent);
      if (!inside.toString().matches("(?s)(.*[/\\\\])?\\..*")
          && MissingBaselines.mayHoldRecordings(String.valueOf(absent.getFileName()))) {
        members.add(
            member(
                root.resolve(inside),
                0,
                "is in git but not in this checkout. Run `git submodule update --init`, or add it"
                    + " to the sparse checkout"));
      }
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

  private final class Search extends SimpleFileVisitor<Path> {
    final List<Member> recordings = new ArrayList<>();
    final List<Path> otherFiles = new ArrayList<>();
    private final Set<Path> bagFolders = new HashSet<>();

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
        throws IOException {
      if (isHidden(folder)) {
        return FileVisitResult.SKIP_SUBTREE;
      }
      if (Recordings.looksLikeRecording(folder.resolve(BAG_METADATA))) {
        recordings.add(member(folder, sizeOfFolder(folder), null));
        bagFolders.add(folder);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (isHidden(file) || bagFolders.contains(file.getParent())) {
        return FileVisitResult.CONTINUE;
      }
      // Only a broken link is seen as a link, and it may stand for a folder of recordings.
      if (attributes.isSymbolicLink()) {
        recordings.add(
            member(
                file,
                attributes.size(),
                "is a link to something that is not there. Fetch or mount that (in git-annex, with"
                    + " `git annex get`), or remove the link"));
      } else if (file.equals(root)
          || NearbyTolerances.RECORDING_EXTENSION.matcher(file.toString()).find()
          || (attributes.isRegularFile() && Recordings.looksLikeRecording(file))) {
        recordings.add(member(file, attributes.size(), null));
      } else if (attributes.isRegularFile()) {
        otherFiles.add(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      if (failure instanceof FileSystemLoopException || isHidden(file)) {
        return FileVisitResult.CONTINUE;
      }
      throw failure;
    }
  }

  /** Its own, else the one that the user named, else the nearest shared one within the suite. */
  @Nullable Path tolerance(Member member, @Nullable Path named) {
    Path own = NearbyTolerances.own(member.file());
    if (own != null) {
      return own;
    }
    return named != null ? named : NearbyTolerances.shared(member.file(), root);
  }

  private Member member(Path file, long sizeBytes, @Nullable String problem) {
    String name =
        String.valueOf(
            file.equals(root)
                ? file.toAbsolutePath().normalize().getFileName()
                : root.relativize(file));
    return new Member(
        Normalizer.normalize(name.replace(File.separatorChar, '/'), Normalizer.Form.NFC),
        file,
        sizeBytes,
        problem);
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
