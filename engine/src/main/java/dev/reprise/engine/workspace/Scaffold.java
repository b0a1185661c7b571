package dev.reprise.engine.workspace;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Set;
import java.util.function.UnaryOperator;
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
      encoding: cdr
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
      import java.io.DataInput;
      import java.io.DataOutput;
      import java.io.IOException;
      import std_msgs.msg.Float64;

      public class %1$s implements Node, Stateful {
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

        @Override
        public void save(DataOutput out) throws IOException {
          out.writeDouble(total);
        }

        @Override
        public void restore(DataInput in) throws IOException {
          total = in.readDouble();
        }
      }
      """;

  private static final String PYTHON_NODE =
      """
      from reprise import Node, Setup, Tick, Trigger
      from reprise.msg.std_msgs import Float64


      class %1$s(Node):
          def __init__(self, node: Setup) -> None:
              self.value = node.output("value", Float64)
              self.increment = node.params.number("increment", 1.0)
              self.total = 0.0
              # To fire on data: node.trigger(Trigger.on(node.input("name", Float64)))
              node.trigger(Trigger.every_millis(100))

          def tick(self, tick: Tick) -> None:
              self.total += self.increment
              self.value.publish(Float64(data=self.total))

          def save(self) -> float:
              return self.total

          def restore(self, state: float) -> None:
              self.total = state
      """;

  private static final String CPP_NODE =
      """
      #include <reprise/node.hpp>
      #include <std_msgs/msg/float64.hpp>

      using std_msgs::msg::Float64;

      class %1$s : public reprise::Node {
       public:
        explicit %1$s(reprise::Setup& node) {
          value_ = node.output<Float64>("value");
          increment_ = node.params.number("increment", 1.0);
          // To fire on data: node.trigger(reprise::Trigger::on(node.input<Float64>("name")));
          node.trigger(reprise::Trigger::every_millis(100));
        }

        void tick(reprise::Tick&) override {
          total_ += increment_;
          Float64 message;
          message.data = total_;
          value_.publish(message);
        }

        void save(reprise::StateWriter& out) const override { out.write(total_); }
        void restore(reprise::StateReader& in) override { in.read(total_); }

       private:
        reprise::Output<Float64> value_;
        double increment_ = 0;
        double total_ = 0;
      };

      REPRISE_NODE(%1$s)
      """;

  /**
   * The suffix keeps a node called test or install from taking a target name that CMake reserves.
   */
  private static final String CMAKE_LISTS =
      """
      cmake_minimum_required(VERSION 3.20)
      project(%1$s CXX)
      find_package(Reprise REQUIRED)

      reprise_add_node(%1$s_node %1$s.cpp)
      target_compile_options(%1$s_node PRIVATE -Wall -Wextra)
      """;

  /** Where clangd, and the editors that use it, learn how the node is compiled. */
  private static final String CLANGD_CONFIG =
      """
      CompileFlags:
        CompilationDatabase: ../../.reprise/build/%s
      """;

  /** Pyright is what VS Code's Python extension completes with. */
  private static final String PYRIGHT_CONFIG = "{\"extraPaths\": [\".reprise/python\"]}\n";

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
      Set.of(
          "Node",
          "Setup",
          "Tick",
          "Trigger",
          "Input",
          "Output",
          "Float64",
          "Stateful",
          "DataInput",
          "DataOutput",
          "IOException",
          "Override",
          "None",
          "True",
          "False");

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

  /** Adds a node type in Java, and returns its source file. */
  public static Path node(Workspace workspace, String type) {
    return node(workspace, type, NODE, className -> className + ".java");
  }

  /** Adds a node type in Python, and returns its source file. */
  public static Path pythonNode(Workspace workspace, String type) {
    Path source = node(workspace, type, PYTHON_NODE, _ -> type.replace('-', '_') + ".py");
    Path config = workspace.root().resolve("pyrightconfig.json");
    // Pyright would prefer this file to the settings in a pyproject.toml.
    if (!Files.exists(config) && !Files.exists(config.resolveSibling("pyproject.toml"))) {
      try {
        Files.writeString(config, PYRIGHT_CONFIG, StandardOpenOption.CREATE_NEW);
      } catch (IOException failure) {
        throw RepriseException.cannot("write " + config, failure);
      }
    }
    return source;
  }

  /** Adds a node type in C++, and returns its source file. */
  public static Path cppNode(Workspace workspace, String type) {
    Path source = node(workspace, type, CPP_NODE, _ -> type + ".cpp");
    try {
      Files.writeString(source.resolveSibling("CMakeLists.txt"), CMAKE_LISTS.formatted(type));
      Files.writeString(source.resolveSibling(".clangd"), CLANGD_CONFIG.formatted(type));
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + source.getParent(), failure);
    }
    return source;
  }

  private static Path node(
      Workspace workspace, String type, String template, UnaryOperator<String> fileOfClass) {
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
      Path source = Files.createDirectories(folder).resolve(fileOfClass.apply(className));
      return Files.writeString(
          source, template.formatted(className), StandardOpenOption.CREATE_NEW);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + folder, failure);
    }
  }
}
