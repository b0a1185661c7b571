package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The folder of {@code --coverage}. It lists the files that were written with their hashes, so that
 * the next run removes those and nothing else.
 */
record CoverageFolder(Path path) {
  private static final String LIST = ".reprise-coverage";

  /** The files that are written, with each folder's first page. */
  private static final List<String> REPORTS =
      List.of(
          JavaCoverage.DATA,
          JavaCoverage.XML,
          JavaCoverage.HTML + "/index.html",
          PythonCoverage.DATA,
          PythonCoverage.XML,
          PythonCoverage.HTML + "/index.html",
          CppCoverage.LCOV);

  /** Without the reports of an earlier run, which must not be taken for this one's. */
  static CoverageFolder cleared(Path path, Workspace workspace) {
    Path absolute = path.toAbsolutePath().normalize();
    if (Stream.of("nodes", "graphs", "schemas")
        .anyMatch(part -> absolute.startsWith(workspace.root().resolve(part)))) {
      throw RepriseException.refused(
          "--coverage " + path + " lies among the workspace's code. Choose another folder");
    }
    if (Files.exists(path) && !Files.isDirectory(path)) {
      throw RepriseException.refused("--coverage takes a folder, and " + path + " is a file");
    }
    CoverageFolder folder = new CoverageFolder(path);
    try {
      Files.createDirectories(path);
      folder.removeOwnFiles();
    } catch (IOException failure) {
      throw RepriseException.cannot("prepare the coverage folder " + path, failure);
    }
    for (String name : REPORTS) {
      if (Files.exists(path.resolve(name), NOFOLLOW_LINKS)) {
        throw RepriseException.refused(
            "--coverage would replace "
                + path.resolve(name)
                + ", which is not as Reprise wrote it. Move it, or choose another folder");
      }
    }
    return folder;
  }

  /** Copies the reports here, and replaces no file. */
  void fillFrom(Path reports) throws IOException {
    List<Path> files = below(reports).stream().filter(Files::isRegularFile).toList();
    StringBuilder list = new StringBuilder();
    for (Path file : files) {
      list.append(line(reports, file)).append('\n');
    }
    OutputFiles.replace(path.resolve(LIST), list.toString().getBytes(UTF_8));
    for (Path file : files) {
      Path copy = path.resolve(reports.relativize(file));
      OutputFiles.createParent(copy);
      Files.copy(file, copy);
    }
  }

  private void removeOwnFiles() throws IOException {
    if (!Files.exists(path.resolve(LIST))) {
      return;
    }
    Set<String> own = Set.copyOf(Files.readAllLines(path.resolve(LIST)));
    for (String report : REPORTS) {
      for (Path file : below(path.resolve(Path.of(report).getName(0)))) {
        if (Files.isRegularFile(file, NOFOLLOW_LINKS) && own.contains(line(path, file))) {
          Files.delete(file);
        } else if (Files.isDirectory(file, NOFOLLOW_LINKS) && below(file).size() == 1) {
          Files.delete(file);
        }
      }
    }
    Files.delete(path.resolve(LIST));
  }

  private static String line(Path folder, Path file) throws IOException {
    return DigestUtils.sha256Hex(Files.readAllBytes(file)) + "  " + folder.relativize(file);
  }

  /** With the root itself. A folder comes after what it holds. */
  private static List<Path> below(Path root) throws IOException {
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
