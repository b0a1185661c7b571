package dev.reprise.app.action;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A line of a step's output that GitHub's runner would obey. */
record WorkflowCommand(String name, Map<String, String> properties, String message) {
  private static final Pattern CURRENT =
      Pattern.compile("\\s*::([\\w-]+)(?: (.*?))?::(.*)", Pattern.DOTALL);
  private static final Pattern LEGACY =
      Pattern.compile(".*?##\\[([\\w-]+)(?: (.*?))?](.*)", Pattern.DOTALL);

  static List<WorkflowCommand> in(String output) {
    List<WorkflowCommand> obeyed = new ArrayList<>();
    String resume = "";
    for (WorkflowCommand command : output.lines().flatMap(line -> parse(line).stream()).toList()) {
      if (!resume.isEmpty()) {
        resume = command.name.equals(resume) ? "" : resume;
      } else if (command.name.equals("stop-commands")) {
        resume = command.message;
      } else {
        obeyed.add(command);
      }
    }
    return obeyed;
  }

  private static Optional<WorkflowCommand> parse(String line) {
    return Stream.of(CURRENT.matcher(line), LEGACY.matcher(line))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            match ->
                new WorkflowCommand(
                    match.group(1), propertiesOf(match.group(2)), unescape(match.group(3))));
  }

  private static Map<String, String> propertiesOf(@Nullable String list) {
    Map<String, String> properties = new HashMap<>();
    for (String property : list == null ? new String[0] : list.split(",", -1)) {
      String[] pair = property.split("=", 2);
      properties.put(pair[0], unescape(pair[1].replace("%3A", ":").replace("%2C", ",")));
    }
    return properties;
  }

  private static String unescape(String text) {
    return text.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%");
  }

  String file() {
    return properties.getOrDefault("file", "");
  }
}
