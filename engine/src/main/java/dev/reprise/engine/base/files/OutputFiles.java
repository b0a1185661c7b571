package dev.reprise.engine.base.files;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.process.TetheredPath;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Stream;

/** Writes outputs whole or not at all, and never over a recording. */
public final class OutputFiles {
  private OutputFiles() {}

  /** Refuses a path for a new recording if anything is there. */
  public static void requireAbsent(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw RepriseException.refused(
          target
              + " already exists, and a recording is never overwritten. Choose another name, or"
              + " remove it first");
    }
  }

  /**
   * Removes an earlier report, so that a run which stops early cannot leave a stale pass behind.
   *
   * @param inputs what the command reads, and its other outputs
   */
  public static void clearForReport(Path target, Collection<Path> inputs) {
    try {
      for (Path input : inputs) {
        if (isSame(target, input)) {
          throw RepriseException.refused(
              target + " is named twice in this command. Give the report a file of its own");
        }
      }
      if (Files.isRegularFile(target) && Recordings.looksLikeRecording(target)) {
        throw RepriseException.refused(
            target + " is a recording, and is never overwritten. Give the report another name");
      }
      if (Files.isRegularFile(target) && !isStream(target)) {
        Files.delete(target);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("replace " + target, failure);
    }
  }

  /** Replaces the file by an atomic rename, making its folder if need be. */
  public static void replace(Path target, byte[] content) throws IOException {
    replace(target, out -> out.write(content));
  }

  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The same for content that is written piece by piece. */
  public static void replace(Path target, Content content) throws IOException {
    if (isStream(target)) {
      try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
        content.writeTo(out);
      }
      return;
    }
    Path partial = partialFor(target);
    try {
      try (OutputStream out = Files.newOutputStream(partial)) {
        content.writeTo(out);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** FOLDER/STEM.mcap, or STEM_2.mcap and so on where that is taken. */
  public static Path unused(Path folder, String wantedStem) {
    String stem = portable(wantedStem);
    Path free = folder.resolve(stem + ".mcap");
    for (int attempt = 2; Files.exists(free); attempt++) {
      free = folder.resolve(stem + "_" + attempt + ".mcap");
    }
    return free;
  }

  /**
   * Replaces with _ each character that Windows, or GitHub in an artifact's name, does not allow.
   */
  public static String portable(String name) {
    return name.replaceAll("[\":<>|*?\\r\\n]", "_");
  }

  /**
   * Copies a file so that the target appears complete or not at all. Fails if the target exists.
   */
  public static void copyToNew(Path source, Path target) throws IOException {
    Path partial = partialFor(target);
    try (TetheredPath _ = new TetheredPath(partial)) {
      Files.move(Files.copy(source, partial), target);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** An unused name beside the target, for writing it before it takes its own. */
  public static Path partialFor(Path target) throws IOException {
    return createParent(target)
        .resolve("." + target.getFileName() + "." + java.util.UUID.randomUUID() + ".partial");
  }

  public static Path createParent(Path target) throws IOException {
    Path parent = target.toAbsolutePath().getParent();
    if (parent == null) {
      throw new IOException(target + " is not a file name");
    }
    return Files.createDirectories(parent);
  }

  /** Removes a file or a whole folder, following no links. A missing one is fine. */
  public static void deleteTree(Path root) throws IOException {
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(root)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      }
    }
  }

  /** A device or pipe, such as /dev/stdout, which a rename would destroy. */
  private static boolean isStream(Path target) {
    return Files.exists(target)
        && !Files.isDirectory(target)
        && (!Files.isRegularFile(target)
            || (target.startsWith("/dev") && Files.isSymbolicLink(target)));
  }

  public static boolean isSame(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
