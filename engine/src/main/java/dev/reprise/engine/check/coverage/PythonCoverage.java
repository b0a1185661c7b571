package dev.reprise.engine.check.coverage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.Shell;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeFiles;
import dev.reprise.engine.workspace.python.PythonClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Python nodes, through the coverage.py of their own interpreters, which a script drives. */
final class PythonCoverage implements LanguageCoverage {
  static final String DATA = ".coverage";
  static final String XML = "coverage.xml";
  static final String HTML = "htmlcov";
  private static final String SCRIPT = "node_coverage.py";

  private final Workspace workspace;
  private final Path top;
  private final Path scratch;
  private final Set<Path> sources = new TreeSet<>();

  /** Each interpreter's version, as Python's {@code sys.hexversion}. */
  private final Map<List<String>, Long> versions = new HashMap<>();

  PythonCoverage(Workspace workspace, Path top, Path scratch) {
    this.workspace = workspace;
    this.top = top;
    this.scratch = scratch;
  }

  static boolean runs(NodeBuild.Program program) {
    return !program.clientFolder().isEmpty();
  }

  /**
   * Returns the program under coverage.py.
   *
   * @throws RepriseException if its interpreter lacks that
   */
  NodeBuild add(String type, NodeBuild.Program program) {
    List<String> command = program.command();
    List<String> interpreter =
        command.stream().takeWhile(word -> !word.startsWith(program.clientFolder())).toList();
    try {
      if (versions.isEmpty()) {
        Files.createDirectories(data());
        try (InputStream script = PythonCoverage.class.getResourceAsStream(SCRIPT)) {
          Files.copy(requireNonNull(script), scratch.resolve(SCRIPT));
        }
      }
      if (!versions.containsKey(interpreter)) {
        versions.put(interpreter, version(type, interpreter, program.environment()));
      }
      NodeFiles.ofType(workspace, type).stream()
          .filter(file -> file.toString().endsWith(".py"))
          .forEach(sources::add);
    } catch (IOException failure) {
      throw RepriseException.cannot("prepare the coverage of node '" + type + "'", failure);
    }
    return program.withCommand(
        Stream.concat(
                command(interpreter, "run", data().toString()).stream(),
                command.stream().skip(interpreter.size()))
            .toList());
  }

  @Override
  public Map<Path, List<Integer>> report(Path target) throws IOException {
    Map<Path, List<Integer>> missed = new HashMap<>();
    if (versions.isEmpty()) {
      return missed;
    }
    Path request = scratch.resolve("request.json");
    Path answer = scratch.resolve("missed.json");
    ObjectNode json =
        Json.object()
            .put("top", top.toString())
            .put("counts", data().toString())
            .put("data", target.resolve(DATA).toString())
            .put("xml", target.resolve(XML).toString())
            .put("html", target.resolve(HTML).toString())
            .put("answer", answer.toString());
    json.set("sources", Json.tree(sources.stream().map(Path::toString).toList()));
    Files.write(request, Json.prettyBytes(json));
    // The newest can parse the sources of all.
    List<String> interpreter =
        Collections.max(versions.entrySet(), Map.Entry.comparingByValue()).getKey();
    TetheredProcess.Result ended =
        run(command(interpreter, "report", request.toString()), Map.of());
    if (ended.status() != 0) {
      throw new IOException("coverage.py failed: " + lastLine(ended));
    }
    Json.parseObject(Files.readAllBytes(answer))
        .orElseThrow()
        .forEachEntry(
            (name, lines) ->
                missed.put(
                    top.resolve(name).normalize(),
                    lines.valueStream().map(line -> line.asInt()).toList()));
    return missed;
  }

  private long version(String type, List<String> interpreter, Map<String, String> environment)
      throws IOException {
    TetheredProcess.Result ended = run(command(interpreter, "version"), environment);
    if (ended.status() != 0 || !lastLine(ended).matches("\\d{1,18}")) {
      throw RepriseException.refused(
          "--coverage needs coverage.py 6 or later in the Python of node '%s' (%s). Install it with `%s -m pip install coverage`, or on Debian and Ubuntu with `apt install python3-coverage`"
              .formatted(type, lastLine(ended), Shell.command(interpreter)));
    }
    return Long.parseLong(lastLine(ended));
  }

  private TetheredProcess.Result run(List<String> command, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(workspace.root().toFile());
    builder.environment().putAll(PythonClient.ENVIRONMENT);
    builder.environment().putAll(environment);
    return TetheredProcess.run(builder);
  }

  private List<String> command(List<String> interpreter, String... arguments) {
    return Stream.of(interpreter, List.of(scratch.resolve(SCRIPT).toString()), List.of(arguments))
        .flatMap(List::stream)
        .toList();
  }

  private Path data() {
    return scratch.resolve("data");
  }

  private static String lastLine(TetheredProcess.Result ended) {
    return ended.output().strip().lines().reduce("", (_, last) -> last);
  }
}
