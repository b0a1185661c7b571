package dev.reprise.engine.workspace.build;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Follows the {@code Class-Path} of jars' manifests, as the compiler and the JVM do. */
final class Classpath {
  private Classpath() {}

  /** The entries, each followed by the jars and folders that it leads to, in the JVM's order. */
  static List<Path> reachedFrom(List<Path> entries) {
    Set<Path> reached = new LinkedHashSet<>();
    entries.forEach(entry -> add(entry.normalize(), reached));
    return List.copyOf(reached);
  }

  private static void add(Path entry, Set<Path> reached) {
    if (reached.add(entry) && !Files.isDirectory(entry)) {
      StringTokenizer urls = new StringTokenizer(classPathOf(entry).orElse(""));
      while (urls.hasMoreTokens()) {
        resolve(entry, urls.nextToken())
            .filter(next -> Files.isDirectory(next) || classPathOf(next).isPresent())
            .ifPresent(next -> add(next, reached));
      }
    }
  }

  /** Nothing if the file is missing or no jar, which the JVM passes over too. */
  private static Optional<String> classPathOf(Path file) {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      return Optional.of(
          Optional.ofNullable(jar.getManifest())
              .map(Manifest::getMainAttributes)
              .map(attributes -> attributes.getValue(Attributes.Name.CLASS_PATH))
              .orElse(""));
    } catch (IOException notAJar) {
      return Optional.empty();
    }
  }

  private static Optional<Path> resolve(Path jar, String url) {
    try {
      // The JVM takes characters such as [ that a URI may not have, so this is not parsed as one.
      String path = url.replaceFirst("(?i)^file:(//(localhost)?)?(/(?=\\w:))?", "");
      return Optional.of(
          jar.resolveSibling(URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8))
              .normalize());
    } catch (IllegalArgumentException notAPath) {
      return Optional.empty();
    }
  }
}
