package dev.reprise.engine.workspace.build;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what build tools write, which differs between machines, from what people write. */
final class BuildProducts {
  private static final Set<String> FOLDERS = Set.of("build", "CMakeFiles", "node_modules");
  private static final Pattern FILE =
      Pattern.compile(".*\\.(o|a|d|gch|pch|class|jar|gcda|gcno|log)|compile_commands\\.json");

  /** The first four bytes of ELF, and of Mach-O for one architecture and for several. */
  private static final Set<String> NATIVE_MAGIC = Set.of("7f454c46", "cffaedfe", "cafebabe");

  private BuildProducts() {}

  /** For a file or a whole folder. */
  static boolean contains(Path path) {
    String name = String.valueOf(path.getFileName());
    if (!Files.isDirectory(path)) {
      return FILE.matcher(name).matches() || isCompiled(path);
    }
    // A build that was made in the source folder does not make that a product.
    return FOLDERS.contains(name)
        || (name.equals("target") && Files.exists(path.resolveSibling("pom.xml")))
        || name.endsWith(".dSYM")
        || name.endsWith(".egg-info")
        || (!Files.exists(path.resolve("CMakeLists.txt"))
            && Stream.of("CMakeCache.txt", "build.ninja", "CACHEDIR.TAG")
                .anyMatch(marker -> Files.exists(path.resolve(marker))));
  }

  /** Whether the file is a native program or library, a class or a jar, and so not a script. */
  static boolean isCompiled(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream content = Files.newInputStream(file)) {
      return file.toString().endsWith(".jar")
          || NATIVE_MAGIC.contains(HexFormat.of().formatHex(content.readNBytes(4)));
    } catch (IOException unreadable) {
      return false;
    }
  }
}
