package dev.reprise.engine.workspace.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.ContentHash;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ROS 2 process that a graph launches. A recording keeps only its id, so that nothing in one can
 * be run.
 *
 * @param arguments what follows {@code ros2}; paths are from the workspace's folder
 */
public record Ros2Entry(String id, List<String> arguments) {
  /**
   * @param root of a graph that {@link GraphReader} accepts
   */
  public static List<Ros2Entry> read(YamlNode root) {
    List<Ros2Entry> entries = new ArrayList<>();
    for (YamlNode entry : root.require("nodes").asList()) {
      YamlNode process = entry.get("ros2");
      if (process != null) {
        process.allowOnly("package", "executable", "params_file", "params", "launch", "args");
        entries.add(
            new Ros2Entry(
                entry.require("id").asText(),
                process.get("launch") == null ? run(process) : launch(process)));
      }
    }
    return entries;
  }

  /** Of its arguments, and of the files that they name, without their secrets. */
  public String hash(Path workspace) {
    ContentHash hash = new ContentHash();
    Secrets.maskWords(arguments).forEach(hash::add);
    for (String argument : arguments) {
      Path file = workspace.resolve(argument);
      if (argument.matches(".*\\.(ya?ml|xml|py)") && Files.isRegularFile(file)) {
        try {
          new String(Files.readAllBytes(file), UTF_8)
              .lines()
              .map(Secrets::maskWritten)
              .forEach(hash::add);
        } catch (IOException failure) {
          throw RepriseException.cannot("read " + file, failure);
        }
      }
    }
    return hash.hex();
  }

  private static List<String> launch(YamlNode process) {
    YamlNode file = process.allowOnly("launch", "args").require("launch");
    if (file.isList() && file.asList().size() != 2) {
      throw file.error("launch is a file, or a list of a package and one of its launch files");
    }
    List<String> arguments = new ArrayList<>(List.of("launch"));
    arguments.addAll(file.isList() ? texts(file) : List.of(file.asText()));
    arguments.addAll(texts(process.get("args")));
    return arguments;
  }

  private static List<String> run(YamlNode process) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "run",
                process.require("package").asText(),
                process.require("executable").asText()));
    arguments.addAll(texts(process.get("args")));
    List<String> settings = new ArrayList<>();
    YamlNode file = process.get("params_file");
    if (file != null) {
      settings.addAll(List.of("--params-file", file.asText()));
    }
    YamlNode params = process.get("params");
    if (params != null) {
      params
          .asMap()
          .forEach((name, value) -> settings.addAll(List.of("-p", name + ":=" + scalar(value))));
    }
    // A --ros-args section of the user's own stays open until a `--`.
    if (!settings.isEmpty() && arguments.lastIndexOf("--ros-args") <= arguments.lastIndexOf("--")) {
      arguments.add("--ros-args");
    }
    arguments.addAll(settings);
    return arguments;
  }

  /** ROS 2 reads the value as YAML again, so text is quoted, or "1" would become a number. */
  private static String scalar(YamlNode value) {
    if (value.isNull() || value.isList() || value.isMap()) {
      throw value.error(
          "a ROS 2 parameter here is a number, true, false or text. Put any other in a"
              + " params_file");
    }
    return switch (requireNonNull(value.plain())) {
      case String text -> "'" + text.replace("'", "''") + "'";
      case Double number when !Double.isFinite(number) -> value.asText();
      case Object other -> other.toString();
    };
  }

  private static List<String> texts(@Nullable YamlNode list) {
    return list == null ? List.of() : list.asList().stream().map(YamlNode::asText).toList();
  }
}
