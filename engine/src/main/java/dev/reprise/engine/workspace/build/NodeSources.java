package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.workspace.Workspace;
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
import org.jspecify.annotations.Nullable;

/**
 * One node's folder, read once, so that what is hashed is what is compiled.
 *
 * @param files by their path within the folder; Java sources are compiled, the rest are resources
 * @param libraries the jars in {@code lib/}, then those that {@code node.yaml} lists
 * @param className from {@code node.yaml}; otherwise the sources must hold exactly one node
 * @param command from {@code node.yaml}, like {@code python}; empty where it is not given
 */
record NodeSources(
    String type,
    Path folder,
    SortedMap<String, byte[]> files,
    List<Path> libraries,
    @Nullable String className,
    List<String> command,
    List<String> python) {

  static NodeSources read(String type, Path folder) throws IOException {
    SortedMap<String, byte[]> files = new TreeMap<>();
    List<Path> libraries = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        String name = CodeFiles.slashed(folder.relativize(file));
        if (name.startsWith("lib/") && name.endsWith(".jar")) {
          libraries.add(file);
        } else if (!name.startsWith(".")
            && !name.contains("/.")
            && !name.contains("__pycache__/")) {
          files.put(name, Files.readAllBytes(file));
        }
      }
    }
    String className = null;
    List<String> command = List.of();
    List<String> python = List.of();
    if (files.containsKey("node.yaml")) {
      YamlNode settings =
          YamlNode.read(Workspace.forDisplay(folder.resolve("node.yaml")))
              .allowOnly("class", "classpath", "command", "python");
      command = words(settings.get("command"));
      python = words(settings.get("python"));
      if (!command.isEmpty()) {
        settings.allowOnly("command");
      } else if (!python.isEmpty()) {
        settings.allowOnly("python", "class");
      }
      YamlNode named = settings.get("class");
      className = named == null ? null : named.asText();
      YamlNode classpath = settings.get("classpath");
      for (YamlNode entry : classpath == null ? List.<YamlNode>of() : classpath.asList()) {
        libraries.addAll(expand(folder, entry));
      }
    }
    return new NodeSources(type, folder, files, libraries, className, command, python);
  }

  /** Python files beside Java sources or jars are resources. */
  boolean isPython() {
    return !python.isEmpty() || (hasFile(".py") && !hasFile(".java") && libraries.isEmpty());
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

  private boolean hasFile(String extension) {
    return files.keySet().stream().anyMatch(name -> name.endsWith(extension));
  }

  /** A program, or a list of it and its arguments. No shell splits them. */
  private static List<String> words(@Nullable YamlNode written) {
    if (written == null) {
      return List.of();
    }
    List<YamlNode> words = written.isList() ? written.asList() : List.of(written);
    if (words.isEmpty()) {
      throw written.error("name a program, as in [./planner, --fast]");
    }
    return words.stream().map(YamlNode::asText).toList();
  }
}
