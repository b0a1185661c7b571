package dev.reprise.engine.report.saved;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.text.LocalPaths;
import dev.reprise.engine.report.FileIdentity;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks for the file that a report names by its hash. A path in a report is only a hint: what lies
 * there is hashed if its size is right, and used if its hash is.
 */
public final class FileSearch {
  private static final String BAG_METADATA = "metadata.yaml";
  private static final Pattern STORAGE = Pattern.compile("\\.(mcap|db3|zstd)$");
  private static final int DEPTH = 4;

  /** For each folder, so that a report in a home folder still opens at once. */
  private static final int MOST_ENTRIES = 5_000;

  private final FileIdentity wanted;
  private final RunControl control;
  private final Set<Path> tried = new HashSet<>();
  private final List<Path> namesakes = new ArrayList<>();

  public FileSearch(FileIdentity wanted, RunControl control) {
    this.wanted = wanted;
    this.control = control;
  }

  /** The last part of the recorded path, whichever system wrote it. */
  private String name() {
    return wanted
        .path()
        .replaceFirst("[/\\\\]+(metadata\\.yaml)?$", "")
        .replaceFirst("(?s).*[/\\\\]", "");
  }

  /** A rosbag2 folder for its metadata.yaml, which is all that a file dialog can choose of it. */
  public static Path recordingAt(Path chosen) {
    Path absolute = chosen.toAbsolutePath().normalize();
    return absolute.endsWith(BAG_METADATA) ? absolute.resolveSibling("") : absolute;
  }

  /**
   * In what the user pointed at; then by the recorded path, from each folder and those above it;
   * and then under any name in and below them.
   */
  public Optional<Path> in(List<Path> given, List<Path> folders) {
    return given.stream()
        .flatMap(path -> below(recordingAt(path)).stream())
        .findFirst()
        .or(() -> in(folders));
  }

  private Optional<Path> in(List<Path> folders) {
    return folders.stream()
        .flatMap(this::recordedPathFrom)
        .filter(this::isNew)
        .filter(this::matches)
        .findFirst()
        .or(() -> folders.stream().flatMap(folder -> below(folder).stream()).findFirst());
  }

  /** Whether this is the file. One that cannot be read is not. */
  private boolean matches(Path path) {
    control.checkNotCancelled();
    if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
      return false;
    }
    try {
      if (hasTheSize(path) && FileIdentity.of(path).sha256().equalsIgnoreCase(wanted.sha256())) {
        return true;
      }
    } catch (IOException | RepriseException | RecordingException unreadable) {
      return false;
    }
    if (isNamesake(path)) {
      namesakes.add(path);
    }
    return false;
  }

  /** A rosbag2 folder's hash covers its storage files, and perhaps some of the others. */
  private boolean hasTheSize(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return Files.size(path) == wanted.sizeBytes();
    }
    if (!Files.isRegularFile(path.resolve(BAG_METADATA)) && !isNamesake(path)) {
      return false;
    }
    long storageBytes = 0;
    long allBytes = 0;
    for (Path file : children(path, MOST_ENTRIES)) {
      allBytes += Files.size(file);
      storageBytes += STORAGE.matcher(file.toString()).find() ? Files.size(file) : 0;
    }
    return storageBytes <= wanted.sizeBytes() && wanted.sizeBytes() <= allBytes;
  }

  private boolean isNamesake(Path path) {
    return name().equals(String.valueOf(path.getFileName()));
  }

  /** A sentence, which names what has the right name and other content. */
  public String whyNotFound() {
    return namesakes.isEmpty()
        ? name() + " was not found."
        : Workspace.forDisplay(namesakes.getFirst())
            + " has the right name and other content, and is not used.";
  }

  /** Merely looking at a network path would connect to a host of the report's choosing. */
  private Stream<Path> recordedPathFrom(Path folder) {
    String path = wanted.path().replace('\\', '/');
    if (path.startsWith("//") || path.startsWith("/??/")) {
      return Stream.empty();
    }
    try {
      if (path.startsWith("~/")) {
        return Stream.of(Path.of(LocalPaths.home().toString(), path.substring(2)).normalize());
      }
      // The path starts where the command ran, which is often above the report.
      Path baseline = Path.of(path);
      return Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
          .map(start -> start.resolve(baseline).normalize());
    } catch (InvalidPathException foreign) {
      return Stream.empty();
    }
  }

  /** Nearest first. */
  private Optional<Path> below(Path folder) {
    List<Path> level = List.of(folder);
    int left = MOST_ENTRIES;
    for (int depth = 0; depth <= DEPTH; depth++) {
      List<Path> next = new ArrayList<>();
      for (Path path : level) {
        if (isNew(path) && matches(path)) {
          return Optional.of(path);
        }
        if (depth < DEPTH && (depth == 0 || Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))) {
          next.addAll(children(path, left - next.size()));
        }
      }
      left -= next.size();
      level = next;
    }
    return Optional.empty();
  }

  private boolean isNew(Path path) {
    return tried.add(path.toAbsolutePath().normalize());
  }

  private static List<Path> children(Path folder, int most) {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(child -> !String.valueOf(child.getFileName()).startsWith("."))
          .limit(most)
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }
}
