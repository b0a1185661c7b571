package dev.reprise.engine.ros2;

import dev.reprise.engine.text.Secrets;
import dev.reprise.mcap.yaml.YamlException;
import dev.reprise.mcap.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The secrets that a ROS 2 process is given, on its command line and in its parameter files. */
final class ProcessSecrets {
  private ProcessSecrets() {}

  static Secrets of(List<String> command) {
    List<@Nullable Object> settings = new ArrayList<>(List.of(command));
    for (int i = 1; i < command.size(); i++) {
      if (command.get(i - 1).equals("--params-file")) {
        try {
          settings.addAll(parameters(YamlNode.read(Path.of(command.get(i)))));
        } catch (YamlException unreadable) {
          // The process itself says what is wrong with it.
        }
      }
    }
    return Secrets.of(settings);
  }

  /** Without the names of the nodes above them, or all of auth_node's would count as secret. */
  private static List<@Nullable Object> parameters(YamlNode file) {
    List<@Nullable Object> found = new ArrayList<>();
    if (file.isMap()) {
      file.asMap()
          .forEach(
              (key, value) -> {
                if (key.equals("ros__parameters")) {
                  found.add(value.plain());
                } else {
                  found.addAll(parameters(value));
                }
              });
    }
    return found;
  }
}
