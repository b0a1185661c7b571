package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lists in which node processes note the files that they load. Each node type has one, with a
 * line for each file: a hash, two spaces, and its absolute path.
 *
 * @param runFolder private to one run
 */
public record LoadedFiles(Path runFolder) {
  private static final Pattern LINE = Pattern.compile("(?m)^(\\p{XDigit}+)  (/[^\\n\\x00]+)\\n");

  /** An executable mapping in /proc/PID/maps that is not of the system's own libraries. */
  private static final Pattern OWN_LIBRARY =
      Pattern.compile(
          "(?m)^\\S+ ..x. [^/\\n"
              + "]+(?!/(?:usr/lib|lib|nix/|opt/ros/)|.*/lib/python3|.*/libpython)(/.*\\.so[.\\d]*)$");

  /** The source's path and name, as Python mirrors them below PYTHONPYCACHEPREFIX. */
  private static final Pattern BYTECODE = Pattern.compile("(.+?)\\.\\w+-\\d+(\\.opt-\\d)?\\.pyc");

  private static final Pattern STANDARD_LIBRARY =
      Pattern.compile(".*/lib(64)?/python3[.\\w]*/(?!(site|dist)-packages/).*");

  /**
   * Sets up a node process's environment. It gets a new folder for bytecode, so that Python finds
   * no stale .pyc.
   */
  public void prepare(String nodeType, Map<String, String> environment) {
    environment.put("REPRISE_LOADED_FILE", listOf(nodeType).toString());
    environment.put("PYTHONPYCACHEPREFIX", bytecodeOf(nodeType).toString());
    environment.remove("PYTHONDONTWRITEBYTECODE");
  }

  /** Notes the shared libraries that a program has loaded. Only Linux tells them. */
  public void addLibraries(String nodeType, long pid) {
    try {
      String maps = new String(Files.readAllBytes(Path.of("/proc/" + pid + "/maps")), UTF_8);
      add(nodeType, OWN_LIBRARY.matcher(maps).results().map(match -> match.group(1)));
    } catch (IOException notLinuxOrAlreadyEnded) {
      // The program itself is still compared.
    }
  }

  /** Notes the modules that a Python without Reprise's client has imported, by their bytecode. */
  public void addModules(String nodeType) {
    Path folder = bytecodeOf(nodeType);
    try (Stream<Path> files = Files.walk(folder)) {
      add(
          nodeType,
          files
              .map(file -> BYTECODE.matcher("/" + folder.relativize(file)))
              .filter(Matcher::matches)
              .map(name -> name.group(1) + ".py")
              .filter(source -> !STANDARD_LIBRARY.matcher(source).matches()));
    } catch (IOException | UncheckedIOException notPython) {
      // The program itself is still compared.
    }
  }

  private void add(String nodeType, Stream<String> paths) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Path file : paths.distinct().map(Path::of).filter(Files::isReadable).toList()) {
      lines.append(CodeFiles.hash(file)).append("  ").append(file).append('\n');
    }
    Files.writeString(
        listOf(nodeType), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private Path listOf(String nodeType) {
    return runFolder.resolve(nodeType + ".loaded");
  }

  private Path bytecodeOf(String nodeType) {
    return runFolder.resolve(nodeType + ".bytecode");
  }

  /**
   * By node type, with what each has loaded so far.
   *
   * @param ended whether the run is over
   */
  public Map<String, NodeCode> code(
      Map<String, NodeBuild> builds, Workspace workspace, boolean ended) {
    Map<String, NodeCode> code = new LinkedHashMap<>();
    builds.forEach(
        (type, build) ->
            code.put(
                type,
                new NodeCode(
                    build.code().folderHash(),
                    build.code().listed(),
                    read(type, workspace),
                    ended,
                    build.code().compiledFrom())));
    return code;
  }

  private SortedMap<String, String> read(String type, Workspace workspace) {
    SortedMap<String, String> hashes = new TreeMap<>();
    try {
      if (Files.exists(listOf(type))) {
        Matcher lines = LINE.matcher(new String(Files.readAllBytes(listOf(type)), UTF_8));
        while (lines.find()) {
          hashes.putIfAbsent(CodeFiles.name(Path.of(lines.group(2)), workspace), lines.group(1));
        }
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("read which files node '" + type + "' loaded", failure);
    }
    hashes
        .keySet()
        .removeIf(
            name ->
                (name.startsWith("nodes/" + type + "/") && !name.contains("/."))
                    || name.startsWith(".reprise/build/"));
    return hashes;
  }
}
