package dev.reprise.app.action;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reprise.app.Cli;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * Runs the steps of action.yml as GitHub's runner would, within one workflow run. A folder stands
 * in for the artifact store.
 */
final class Runner {
  private static final Path ACTION = Cli.ROOT.resolve("packaging/action");

  record Job(
      int exitCode,
      Map<String, String> outputs,
      String log,
      List<WorkflowCommand> commands,
      String summary) {
    Job expect(int code) {
      assertThat(exitCode).as("the action's result, with log:%n%s", log).isEqualTo(code);
      assertThat(outputs).containsEntry("exit-code", Integer.toString(code));
      return this;
    }
  }

  private final Path temp;
  private final Path artifacts;
  private final String serverUrl;
  private final Map<String, String> github =
      new HashMap<>(Map.of("github.action_repository", ReleaseServer.REPOSITORY));

  Runner(Path folder, ReleaseServer releases) throws IOException {
    temp = Files.createDirectories(folder.resolve("runner temp"));
    artifacts = Files.createDirectories(folder.resolve("artifacts"));
    serverUrl = releases.url();
  }

  static JsonNode yaml(Path file) throws IOException {
    Object document = new Yaml().load(Files.readString(file));
    return new ObjectMapper().valueToTree(document);
  }

  /** A process that inherits only PATH, so that it cannot write to a real runner's files. */
  static ProcessBuilder isolated(Map<String, String> environment, String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().putAll(environment);
    return builder;
  }

  void set(String githubProperty, String value) {
    github.put("github." + githubProperty, value);
  }

  Path artifact(String name) {
    return artifacts.resolve(name);
  }

  Job run(Path checkout, Map<String, String> inputs) throws Exception {
    JsonNode action = yaml(ACTION.resolve("action.yml"));
    Map<String, String> context = new HashMap<>(github);
    for (Map.Entry<String, JsonNode> input : action.get("inputs").properties()) {
      context.put(
          "inputs." + input.getKey(),
          inputs.getOrDefault(input.getKey(), input.getValue().path("default").asText()));
    }
    assertThat(inputs.keySet()).allMatch(action.get("inputs")::has);
    Expressions expressions = new Expressions(context);
    Path summary = Files.createTempFile(temp, "summary", ".md");
    StringBuilder log = new StringBuilder();
    List<WorkflowCommand> commands = new ArrayList<>();
    int exitCode = 0;
    for (JsonNode step : action.at("/runs/steps")) {
      String condition = step.path("if").asText("always()");
      boolean survivesFailure = step.path("if").asText().contains("always()");
      if ((exitCode != 0 && !survivesFailure) || expressions.evaluate(condition).isEmpty()) {
        continue;
      }
      Path outputs = Files.createTempFile(temp, "outputs", ".txt");
      Cli.Result result =
          step.has("uses")
              ? use(step.get("uses").asText(), expanded(step.path("with"), expressions), outputs)
              : shell(step, expanded(step.path("env"), expressions), checkout, outputs, summary);
      log.append(result.out());
      commands.addAll(WorkflowCommand.in(result.out()));
      for (String line : Files.readAllLines(outputs)) {
        String[] pair = line.split("=", 2);
        context.put("steps." + step.path("id").asText() + ".outputs." + pair[0], pair[1]);
      }
      if (result.exitCode() != 0 && !step.path("continue-on-error").asBoolean()) {
        exitCode = result.exitCode();
      }
    }
    Map<String, String> outputs = new HashMap<>();
    action
        .get("outputs")
        .forEachEntry(
            (name, output) -> outputs.put(name, expressions.expand(output.get("value").asText())));
    return new Job(exitCode, outputs, log.toString(), commands, Files.readString(summary));
  }

  private static Map<String, String> expanded(JsonNode templates, Expressions expressions) {
    Map<String, String> values = new HashMap<>();
    templates.forEachEntry(
        (name, template) -> values.put(name, expressions.expand(template.asText())));
    return values;
  }

  private Cli.Result shell(
      JsonNode step, Map<String, String> environment, Path checkout, Path outputs, Path summary)
      throws Exception {
    String script = step.get("run").asText();
    assertThat(script)
        .as("a script, in which a value would be read as shell")
        .doesNotContain("${{");
    environment.putAll(
        Map.of(
            "GITHUB_ACTION_PATH", ACTION.toString(),
            "GITHUB_WORKSPACE", checkout.toString(),
            "GITHUB_SERVER_URL", serverUrl,
            "GITHUB_OUTPUT", outputs.toString(),
            "GITHUB_STEP_SUMMARY", summary.toString(),
            "RUNNER_TEMP", temp.toString(),
            "RUNNER_OS", "Linux",
            "RUNNER_ARCH", "X64"));
    return new Cli(checkout)
        .run(isolated(environment, step.get("shell").asText(), "-eo", "pipefail", "-c", script));
  }

  private Cli.Result use(String action, Map<String, String> with, Path outputs) throws Exception {
    Path path = Path.of(Objects.requireNonNull(with.get("path")));
    switch (action.substring(0, action.indexOf('@'))) {
      case "actions/upload-artifact" -> {
        String name = Objects.requireNonNull(with.get("name"));
        if (Files.exists(artifact(name))) {
          return new Cli.Result(1, "The artifact exists.\n", "");
        }
        try (Stream<Path> files = Files.walk(path)) {
          if (files.anyMatch(
              file -> path.relativize(file).toString().matches("(?s).*[\":<>|*?\\r\\n].*"))) {
            return new Cli.Result(1, "The path of one of the files is not valid.\n", "");
          }
        }
        copy(path, artifact(name));
        Files.writeString(outputs, "artifact-url=" + serverUrl + "/artifacts/" + name + "\n");
      }
      case "actions/download-artifact" -> {
        List<Path> matches = new ArrayList<>();
        try (DirectoryStream<Path> found =
            Files.newDirectoryStream(artifacts, Objects.requireNonNull(with.get("pattern")))) {
          found.forEach(matches::add);
        }
        for (Path match : matches) {
          copy(match, matches.size() == 1 ? path : path.resolve(match.getFileName()));
        }
      }
      default -> throw new IllegalArgumentException("no stand-in for " + action);
    }
    return new Cli.Result(0, "", "");
  }

  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }
}
