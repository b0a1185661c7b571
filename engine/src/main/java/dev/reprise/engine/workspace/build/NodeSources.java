package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One node's folder, read once, so that what is hashed is what is compiled.
 *
 * @param files by their path within the folder; Java sources are compiled, the rest are resources
 * @param libraries the jars in {@code lib/}, then those that {@code node.yaml} lists
 */
record NodeSources(NodeSettings settings, SortedMap<String, byte[]> files, List<Path> libraries) {

  static NodeSources read(NodeSettings settings) throws IOException {
    Path folder = settings.folder();
    SortedMap<String, byte[]> files = new TreeMap<>();
    List<Path> libraries = new ArrayList<>();
    List<Path> written = settings.hasBuild() ? NodeFiles.inFolder(folder, true) : List.of();
    // What a build makes in a Java node's folder may be a resource.
    boolean withoutProducts =
        settings.hasBuild()
            && (!settings.command().isEmpty()
                || settings.isCmakeProject()
                || (settings.classpath().isEmpty()
                    && written.stream().noneMatch(file -> file.toString().endsWith(".java"))
                    && written.stream().anyMatch(file -> file.toString().endsWith(".py"))));
    for (Path file : withoutProducts ? written : everyFile(folder)) {
      String name = CodeFiles.slashed(folder.relativize(file));
      if (name.startsWith("lib/") && name.endsWith(".jar")) {
        libraries.add(file);
      } else if (!name.startsWith(".") && !name.contains("/.") && !name.contains("__pycache__/")) {
        files.put(name, Files.readAllBytes(file));
      }
    }
    for (YamlNode entry : settings.classpath()) {
      libraries.addAll(expand(folder, entry));
    }
    return new NodeSources(settings, files, libraries);
  }

  String type() {
    return settings.type();
  }

  Path folder() {
    return settings.folder();
  }

  /** Python files beside Java sources or jars are resources. */
  boolean isPython() {
    return !settings.python().isEmpty()
        || (!settings.isCmakeProject()
            && hasFile(".py")
            && !hasFile(".java")
            && libraries.isEmpty());
  }

  /** See {@link NodeBuild#sourceHash}. */
  String hash() throws IOException {
    ContentHash hash = hashOfFiles();
    for (Path library : libraries) {
      hash.addContents(library);
    }
    return hash.hex();
  }

  String folderHash() {
    return hashOfFiles().hex();
  }

  private ContentHash hashOfFiles() {
    ContentHash hash = new ContentHash();
    files.forEach(
        (name, content) -> {
          hash.add(name);
          hash.add(content);
        });
    return hash;
  }

  /** An entry is a jar, a folder of classes, or a pattern in its last part: {@code lib/*.jar}. */
  private static List<Path> expand(Path folder, YamlNode entry) throws IOException {
    String written = entry.asText();
    int nameStart = written.lastIndexOf('/') + 1;
    Path parent = folder.resolve(written.substring(0, nameStart)).normalize();
    String name = written.substring(nameStart);
    List<Path> matches = new ArrayList<>();
    if (name.contains("*") && Files.isDirectory(parent)) {
      try (DirectoryStream<Path> children = Files.newDirectoryStream(parent, name)) {
        children.forEach(matches::add);
      }
    } else if (!name.contains("*") && Files.exists(parent.resolve(name))) {
      matches.add(parent.resolve(name));
    }
    if (matches.isEmpty()) {
      throw RepriseException.of(
          ExitCode.NODE_FAILED,
          entry.error(
              "nothing matches `"
                  + written
                  + "` (looked in "
                  + parent
                  + "). Build it first, or correct the path"));
    }
    Collections.sort(matches);
    return matches;
  }

  boolean hasFile(String extension) {
    return files.keySet().stream().anyMatch(name -> name.endsWith(extension));
  }

  private static List<Path> everyFile(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
