package dev.reprise.engine.candidate.ros2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.base.process.TetheredProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Builds the tap against the sourced ROS 2, whose structures differ by distribution, and keeps it
 * in the user's cache.
 */
public final class TapLibrary {
  private static final String ROOT_SOURCE = "tap.cpp";
  private static final Pattern OWN_INCLUDE = Pattern.compile("(?m)^#include \"([^\"]+)\"");
  private static final List<String> FLAGS =
      List.of(
          "-std=c++17",
          "-O2",
          "-shared",
          "-fPIC",
          "-fvisibility=hidden",
          "-fno-plt",
          "-fno-strict-aliasing",
          "-pthread",
          "-w");
  private static final List<String> HEADER_PACKAGES =
      List.of(
          "rcl",
          "rmw",
          "rcutils",
          "rcl_yaml_param_parser",
          "rosidl_runtime_c",
          "rosidl_runtime_cpp",
          "rosidl_typesupport_interface",
          "rosidl_typesupport_introspection_c",
          "rosidl_typesupport_introspection_cpp",
          "rosidl_dynamic_typesupport",
          "type_description_interfaces",
          "service_msgs",
          "builtin_interfaces");
  private static final int COMPILER_LINES_SHOWN = 30;

  private TapLibrary() {}

  /** The value that LD_PRELOAD must have, with whatever else it has now. */
  public static String preload(Consumer<String> log) {
    Stream<String> others =
        Arrays.stream(System.getenv().getOrDefault("LD_PRELOAD", "").split("[: ]", 0))
            .filter(other -> !other.isEmpty() && !other.endsWith("/libreprise_tap.so"));
    // A sanitizer's runtime insists on coming first.
    return Stream.concat(others, Stream.of(built(RosInstall.sourced(), log).toString()))
        .collect(joining(":"));
  }

  private static synchronized Path built(RosInstall ros, Consumer<String> log) {
    List<Path> includes =
        HEADER_PACKAGES.stream().flatMap(name -> ros.find("include/" + name).stream()).toList();
    try {
      Map<Path, String> sources = new TreeMap<>();
      collect(Path.of(ROOT_SOURCE), sources);
      Path library =
          cacheFolder().resolve(key(ros, sources, includes)).resolve("libreprise_tap.so");
      if (library.toString().matches("(?s).*[\\s:].*")) {
        throw RepriseException.refused(
            library
                + " cannot be preloaded, because its path has a space or a colon. Set"
                + " XDG_CACHE_HOME to a folder without");
      }
      if (!Files.exists(library)) {
        log.accept("building the tap for ROS 2 " + ros.distribution() + " (only the first time)");
        OutputFiles.replace(library, compile(sources, includes));
      }
      return library;
    } catch (IOException failure) {
      throw RepriseException.cannot("build the tap in " + cacheFolder(), failure);
    }
  }

  private static Path cacheFolder() {
    String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    return (cache.isEmpty()
            ? Path.of(
                System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".cache")
            : Path.of(cache))
        .resolve("reprise/tap")
        .toAbsolutePath();
  }

  /** Adds the source and all of ours that it includes. */
  private static void collect(Path source, Map<Path, String> sources) throws IOException {
    try (InputStream content =
        sources.containsKey(source)
            ? null
            : TapLibrary.class.getResourceAsStream("tap/" + source)) {
      if (content != null) {
        String text = new String(content.readAllBytes(), UTF_8);
        sources.put(source, text);
        for (MatchResult include : OWN_INCLUDE.matcher(text).results().toList()) {
          collect(source.resolveSibling(include.group(1)).normalize(), sources);
        }
      }
    }
  }

  private static String key(RosInstall ros, Map<Path, String> sources, List<Path> includes)
      throws IOException {
    ContentHash hash = new ContentHash();
    Stream.concat(FLAGS.stream(), sources.values().stream()).forEach(hash::add);
    hash.add(System.getProperty("os.arch"));
    for (Path include : includes) {
      if (include.endsWith("rcl")
          || include.endsWith("rmw")
          || include.toString().contains("introspection")) {
        hash.addContents(include);
      }
    }
    return ros.distribution().replaceAll("\\W", "_") + "-" + hash.hex().substring(0, 16);
  }

  private static byte[] compile(Map<Path, String> sources, List<Path> includes) throws IOException {
    String compiler = System.getenv().getOrDefault("CXX", "c++");
    try (ScratchFolder scratch = ScratchFolder.create("reprise-tap-")) {
      for (Map.Entry<Path, String> source : sources.entrySet()) {
        OutputFiles.replace(
            scratch.path().resolve(source.getKey()), source.getValue().getBytes(UTF_8));
      }
      List<String> command = new ArrayList<>(List.of(compiler.strip().split("\\s+", 0)));
      command.addAll(FLAGS);
      includes.forEach(
          include -> command.addAll(List.of("-isystem", include.toAbsolutePath().toString())));
      command.addAll(List.of(ROOT_SOURCE, "-o", "tap.so", "-ldl"));
      TetheredProcess.Result compiled;
      try {
        compiled =
            TetheredProcess.run(new ProcessBuilder(command).directory(scratch.path().toFile()));
      } catch (IOException missing) {
        throw RepriseException.refused(
            "the tap is built on first use, and there is no compiler `"
                + compiler
                + "`. Install g++, or name one in CXX");
      }
      if (compiled.status() != 0) {
        throw RepriseException.refused(
            "the tap does not compile against the sourced ROS 2, which must be Humble or later,"
                + " with its headers:\n"
                + compiled.output().lines().limit(COMPILER_LINES_SHOWN).collect(joining("\n")));
      }
      return Files.readAllBytes(scratch.path().resolve("tap.so"));
    }
  }
}
