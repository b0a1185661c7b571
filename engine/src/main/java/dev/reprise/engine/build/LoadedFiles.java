package dev.reprise.engine.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
          "(?m)^\\S+ ..x. [^/\\n]+(?!/(?:usr/lib|lib|nix/|opt/ros/))(/.*\\.so[.\\d]*)$");

  public Path listOf(String nodeType) {
    return runFolder.resolve(nodeType + ".loaded");
  }

  /** Notes the shared libraries that a program has loaded. Only Linux tells them. */
  public void addLibraries(String nodeType, long pid) {
    try {
      String maps = new String(Files.readAllBytes(Path.of("/proc/" + pid + "/maps")), UTF_8);
      for (String library :
          OWN_LIBRARY.matcher(maps).results().map(match -> match.group(1)).distinct().toList()) {
        Files.writeString(
            listOf(nodeType),
            CodeFiles.hash(Path.of(library)) + "  " + library + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
    } catch (IOException notLinuxOrAlreadyEnded) {
      // The program itself is still compared.
    }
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
                    ended)));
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
        .removeIf(name -> name.startsWith("nodes/" + type + "/") && !name.contains("/."));
    return hashes;
  }
}
