package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.engine.workspace.build.NodeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** C++ nodes, through a second build and GCC's gcov. The report is an LCOV tracefile. */
final class CppCoverage implements LanguageCoverage {
  static final String LCOV = "lcov.info";

  private final Workspace workspace;
  private final Path top;
  private final Path scratch;
  private final List<Path> notes = new ArrayList<>();
  private final Set<Path> sources = new HashSet<>();

  CppCoverage(Workspace workspace, Path top, Path scratch) {
    this.workspace = workspace;
    this.top = top;
    this.scratch = scratch;
  }

  /** Returns the program of a build that counts. */
  NodeBuild add(String type, NodeBuild.Program program, RunControl control) throws IOException {
    Path folder = scratch.resolve(type);
    Path counting =
        new NodeBuilder(workspace, control)
            .buildForGcov(type, folder)
            .orElseThrow(() -> new IOException("it is a program that Reprise does not compile"));
    List<Path> compiled =
        SourceFiles.in(folder).stream()
            .filter(file -> file.toString().endsWith(".gcno"))
            // CMake compiles programs of its own there, to identify the compiler.
            .filter(file -> !folder.relativize(file).toString().contains("CompilerId"))
            .toList();
    if (compiled.isEmpty()) {
      throw new IOException("its CMakeLists.txt discards CXXFLAGS");
    }
    // So that a gcov which does not suit the compiler is a gap, and does not fail the report.
    gcov(compiled.getFirst());
    notes.addAll(compiled);
    sources.addAll(NodeFiles.ofType(workspace, type));
    return program.withCommand(List.of(counting.toString()));
  }

  @Override
  public Map<Path, List<Integer>> report(Path target) throws IOException {
    Map<Path, Map<Integer, Long>> counts = new TreeMap<>();
    for (Path unit : notes) {
      JsonNode json = gcov(unit);
      Path compiledIn = Path.of(json.path("current_working_directory").asText());
      for (JsonNode file : json.path("files")) {
        Path source = compiledIn.resolve(file.path("file").asText());
        if (Files.exists(source) && isUsers(source.toRealPath())) {
          Map<Integer, Long> lines =
              counts.computeIfAbsent(source.toRealPath(), _ -> new TreeMap<>());
          for (JsonNode line : file.path("lines")) {
            lines.merge(line.path("line_number").asInt(), line.path("count").asLong(), Long::sum);
          }
        }
      }
    }
    Map<Path, List<Integer>> missed = new HashMap<>();
    StringBuilder lcov = new StringBuilder();
    for (Map.Entry<Path, Map<Integer, Long>> file : counts.entrySet()) {
      Map<Integer, Boolean> executed = new HashMap<>();
      lcov.append("SF:").append(top.relativize(file.getKey())).append('\n');
      file.getValue()
          .forEach(
              (line, count) -> {
                executed.put(line, count > 0);
                lcov.append("DA:").append(line).append(',').append(count).append('\n');
              });
      long hit = executed.values().stream().filter(Boolean::booleanValue).count();
      lcov.append("LF:" + executed.size() + "\nLH:" + hit + "\nend_of_record\n");
      missed.put(file.getKey(), MissedLines.of(file.getKey(), executed));
    }
    if (!counts.isEmpty()) {
      Files.writeString(target.resolve(LCOV), lcov);
    }
    return missed;
  }

  private boolean isUsers(Path file) throws IOException {
    return sources.contains(file)
        || (file.startsWith(top)
            && !file.startsWith(workspace.root().toRealPath().resolve(".reprise"))
            && !file.startsWith(scratch.toRealPath()));
  }

  private static JsonNode gcov(Path unit) throws IOException {
    String program = System.getenv().getOrDefault("GCOV", "gcov");
    return TetheredProcess.output(List.of(program, "--json-format", "--stdout", unit.toString()))
        .flatMap(output -> Json.parseObject(output.getBytes(UTF_8)))
        .orElseThrow(
            () ->
                new IOException(
                    "`"
                        + program
                        + "` cannot read its build. It needs GCC 9 or later, and that GCC's gcov"
                        + " on PATH or in GCOV"));
  }
}
