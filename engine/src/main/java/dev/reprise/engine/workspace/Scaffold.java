package dev.reprise.engine.workspace;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.outcome.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the first files of a workspace or a node. It never replaces a file. */
public final class Scaffold {
  private static final Pattern NODE_TYPE = Pattern.compile("[A-Za-z][A-Za-z0-9_-]*");

  private static final String IGNORED =
      """
      # Reprise's builds. Recordings are not ignored: baselines belong in version control.
      .reprise/
      # Captures of runs. Move one to recordings/ to keep it as a baseline.
      flashback/
      """;

  private static final String GRAPH =
      """
      nodes:
        - id: counter
          type: counter
          params:
            increment: 1.0
          outputs:
            - {name: value, schema: std_msgs/Float64}
      """;

  private static final String NODE =
      """
      import dev.reprise.node.*;
      import std_msgs.msg.Float64;

      public class %1$s implements Node {
        private final Output<Float64> value;
        private final double increment;
        private double total;

        public %1$s(Setup node) {
          value = node.output("value", Float64.class);
          increment = node.params().number("increment", 1.0);
          // To fire on data: node.trigger(Trigger.on(node.input("name", Float64.class)));
          node.trigger(Trigger.everyMillis(100));
        }

        @Override
        public void tick(Tick tick) {
          total += increment;
          value.publish(Float64.builder().data(total));
        }
      }
      """;

  /** Points at the module that builds keep in the cache. */
  private static final String INTELLIJ_MODULES =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <project version="4">
        <component name="ProjectModuleManager">
          <modules>
            <module fileurl="file://$PROJECT_DIR$/.reprise/editor/nodes.iml" filepath="$PROJECT_DIR$/.reprise/editor/nodes.iml" />
          </modules>
        </component>
      </project>
      """;

  private static final String INTELLIJ_IGNORED =
      """
      # The other files here name one machine's JDK and windows.
      *
      !.gitignore
      !modules.xml
      """;

  /** Classes that the template uses, which a node of the same name would hide. */
  private static final Set<String> TAKEN =
      Set.of("Node", "Setup", "Tick", "Trigger", "Input", "Output", "Float64", "Override");

  private Scaffold() {}

  /** Makes a workspace with one graph, {@code main}, that runs as it is. */
  public static Workspace workspace(Path folder) {
    Workspace workspace = new Workspace(folder.toAbsolutePath().normalize());
    if (Files.exists(folder.resolve("graphs"))) {
      throw RepriseException.refused(folder + " is already a workspace: it has graphs/");
    }
    try {
      node(workspace, "counter");
      Files.createDirectories(folder.resolve("schemas"));
      Files.createDirectories(folder.resolve("graphs"));
      Files.writeString(folder.resolve("graphs/main.yaml"), GRAPH, StandardOpenOption.CREATE_NEW);
      Path ignore = folder.resolve(".gitignore");
      Files.writeString(
          ignore,
          (Files.exists(ignore) ? "\n" : "") + IGNORED,
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      if (!Files.exists(folder.resolve(".idea"))) {
        Path project = Files.createDirectory(folder.resolve(".idea"));
        Files.writeString(project.resolve("modules.xml"), INTELLIJ_MODULES);
        Files.writeString(project.resolve(".gitignore"), INTELLIJ_IGNORED);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("make a workspace in " + folder, failure);
    }
    return workspace;
  }

  /** Adds a node type, and returns its source file. */
  public static Path node(Workspace workspace, String type) {
    if (!NODE_TYPE.matcher(type).matches()) {
      throw RepriseException.refused(
          "'"
              + type
              + "' cannot name a node type. Start with a letter, and use letters, digits, _ and -");
    }
    Path folder = workspace.root().resolve("nodes").resolve(type);
    if (Files.exists(folder)) {
      throw RepriseException.refused(Workspace.forDisplay(folder) + " already exists");
    }
    String className =
        Arrays.stream(type.split("[_-]+", 0))
            .map(org.apache.commons.text.WordUtils::capitalize)
            .collect(joining());
    if (TAKEN.contains(className)) {
      className += "Node";
    }
    try {
      Path source = Files.createDirectories(folder).resolve(className + ".java");
      return Files.writeString(source, NODE.formatted(className), StandardOpenOption.CREATE_NEW);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + folder, failure);
    }
  }
}
