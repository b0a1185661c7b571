package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.SchemaException;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder of generated message sources. It holds every known type, so that editors can complete
 * them, while the compiler takes only those that a node uses.
 */
final class MessageSources {
  private static final Pattern CLASS_REFERENCE = Pattern.compile("\\w+/msg/\\w+");

  private MessageSources() {}

  /** By their path within the folder. */
  static Map<String, byte[]> files(TypeCatalog types) {
    Map<String, byte[]> files = new TreeMap<>();
    for (String name : types.names()) {
      files.put(
          JavaNames.messageClass(name).replace('.', '/') + ".java",
          source(name, types).getBytes(UTF_8));
    }
    return files;
  }

  /** The sources of message classes that already compiled code refers to. */
  static Set<Path> usedBy(List<Path> libraries, Path folder) throws IOException {
    Set<Path> used = new TreeSet<>();
    for (Path library : libraries) {
      if (Files.isDirectory(library)) {
        collect(library, folder, used);
        continue;
      }
      try (FileSystem jar = FileSystems.newFileSystem(library)) {
        collect(jar.getPath("/"), folder, used);
      } catch (java.util.zip.ZipException | java.nio.file.ProviderNotFoundException notAJar) {
        throw new RepriseException(
            ExitCode.NODE_FAILED,
            Workspace.forDisplay(library) + " is on a node's classpath, but is not a readable jar");
      }
    }
    return used;
  }

  private static void collect(Path classes, Path folder, Set<Path> used) throws IOException {
    try (Stream<Path> paths = Files.walk(classes)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".class")).toList()) {
        for (var constant : java.lang.classfile.ClassFile.of().parse(file).constantPool()) {
          if (constant instanceof java.lang.classfile.constantpool.Utf8Entry text) {
            // In a descriptor the name follows an L, and no ROS package has a capital.
            CLASS_REFERENCE
                .matcher(text.stringValue())
                .results()
                .map(match -> folder.resolve(match.group().replaceFirst("^[A-Z]+", "") + ".java"))
                .filter(Files::exists)
                .forEach(used::add);
          }
        }
      }
    }
  }

  /**
   * A broken type in a ROS install stops only the nodes that use it; the workspace's must be sound.
   */
  private static String source(String name, TypeCatalog types) {
    try {
      return new MessageClass(types.resolve(name)).source();
    } catch (SchemaException broken) {
      if (types.workspaceNames().contains(name)) {
        throw broken;
      }
      return "This type cannot be used: "
          + JavaNames.literal(String.valueOf(broken.getMessage()))
          + "\n";
    }
  }
}
