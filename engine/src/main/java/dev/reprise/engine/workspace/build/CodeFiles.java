package dev.reprise.engine.workspace.build;

import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.WorkingTree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Names and hashes for the files that nodes run, which are the same on every machine. */
public final class CodeFiles {
  private static final String INSTALLED = "site-packages/";
  private static final Pattern IN_PACKAGES = Pattern.compile(".*/(?:site|dist)-packages/(.*)");
  private static final int KEPT_PARTS = 3;

  private CodeFiles() {}

  /** Whether the name is that of a file in an installed Python package. */
  public static boolean isInstalled(String name) {
    return name.startsWith(INSTALLED);
  }

  /** The path from the workspace where the two share a folder, and otherwise its last parts. */
  static String name(Path file, Workspace workspace) throws IOException {
    WorkingTree.refuseCodeFromIt(file);
    Matcher installed = IN_PACKAGES.matcher(slashed(file));
    if (installed.matches()) {
      return INSTALLED + installed.group(1);
    }
    Path root = workspace.root().toAbsolutePath().normalize();
    Path path = file.toAbsolutePath().normalize();
    if (!path.startsWith(root)) {
      root = root.toRealPath();
    }
    int parts = path.getNameCount();
    if (parts == 0 || root.getNameCount() == 0 || sharesTopFolder(path, root)) {
      return path.equals(root) ? "." : slashed(root.relativize(path));
    }
    return ".../" + slashed(path.subpath(Math.max(0, parts - KEPT_PARTS), parts));
  }

  static SortedMap<String, String> hashes(Collection<Path> files, Workspace workspace)
      throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (Path file : files) {
      hashes.merge(name(file, workspace), hash(file), String::concat);
    }
    return hashes;
  }

  /** The files of {@code depends}. A Python module has the hash that it has when it is imported. */
  static SortedMap<String, String> hashesOfSources(Collection<Path> files, Workspace workspace)
      throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (Path file : files) {
      String hash =
          file.toString().endsWith(".py")
              ? org.apache.commons.codec.digest.DigestUtils.sha256Hex(Files.readAllBytes(file))
              : hash(file);
      hashes.merge(name(file, workspace), hash, String::concat);
    }
    return hashes;
  }

  /** A jar that was packed again from the same classes keeps its hash. */
  public static String hash(Path path) throws IOException {
    ContentHash hash = new ContentHash();
    if (Files.isDirectory(path)) {
      hash.addFiles(path, SourceFiles.in(path));
    } else if (!path.toString().endsWith(".jar") || !addEntries(path, hash)) {
      hash.addContents(path);
    }
    return hash.hex();
  }

  private static boolean addEntries(Path jar, ContentHash hash) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      zip.stream()
          .filter(entry -> !entry.isDirectory() && !isAboutPacking(entry.getName()))
          .sorted(Comparator.comparing(ZipEntry::getName))
          .forEach(
              entry -> hash.add(entry.getName() + " " + entry.getSize() + " " + entry.getCrc()));
      return true;
    } catch (ZipException notAJar) {
      return false;
    }
  }

  private static boolean isAboutPacking(String entry) {
    return entry.equals("META-INF/MANIFEST.MF") || entry.startsWith("META-INF/maven/");
  }

  private static boolean sharesTopFolder(Path one, Path other) {
    return String.valueOf(one.getRoot()).equals(String.valueOf(other.getRoot()))
        && one.getName(0).equals(other.getName(0));
  }

  static String slashed(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
