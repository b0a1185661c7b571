package dev.reprise.engine.workspace.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.testing.Bench;
import dev.reprise.engine.testing.Tools;
import dev.reprise.engine.workspace.Scaffold;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes that use code and message types from outside their folder. */
class SharedCodeTest {
  private static final String MISSING =
      "there is no message type my_msgs/WheelTicks. Define it in"
          + " schemas/my_msgs/msg/WheelTicks.msg";

  @TempDir Path root;

  @Test
  void editsToSharedCppAndPythonAreBuiltAndNamed() throws IOException {
    Tools.assumeInstalled("cmake", "make", "c++", "python3");
    Files.createDirectory(root.resolve(".git"));
    Path workspace = Files.createDirectory(root.resolve("robot"));
    Path source = Scaffold.cppNode(new Workspace(workspace), "a");
    Files.writeString(
        source.resolveSibling("CMakeLists.txt"),
        "target_compile_options(a_node PRIVATE -O0 -g0 -Werror)\n",
        java.nio.file.StandardOpenOption.APPEND);
    Files.writeString(
        source,
        "#include \"../../my lib/gain.hpp\"\n#include \"../../../common/law.hpp\"\n"
            + Files.readString(source)
                .replace("\"value\"", "\"out\"")
                .replace("+= increment_", "+= kGain * increment_"));
    Bench bench =
        new Bench(workspace)
            .write("../common/law.hpp", "constexpr double kOffset = 0;\n")
            .graph("nodes:\n" + Bench.entry("a", "") + Bench.entry("b", ""))
            .write("my lib/gain.hpp", "constexpr double kGain = 2;\n")
            .write("shared/limits.py", "MAX = 1.0")
            .write("config/map.txt", "1")
            .write("nodes/b/node.yaml", "python_path: ../../shared\ndepends: ../../config/map.txt")
            .write("nodes/b/b.py", python("from limits import MAX", "MAX"));
    bench.record();
    assertThat(bench.cat("/g/a/out")).containsExactly("0.100000000 {data: 2}");

    bench.write("my lib/gain.hpp", "constexpr double kGain = 3;\n").write("config/map.txt", "2");
    bench.write("../common/law.hpp", "constexpr double kOffset = 1;\n");
    Tools.shell(workspace, "touch -d yesterday 'my lib/gain.hpp' ../common/law.hpp");
    Verdict verdict = bench.verify();
    assertThat(verdict.exitCode()).isEqualTo(ExitCode.DATA_DIVERGED);
    assertThat(verdict.subject().changes())
        .map(Change::describe)
        .containsExactly(
            "node 'a': its code changed in ../common/law.hpp, my lib/gain.hpp",
            "node 'b': its code changed in config/map.txt");

    Files.writeString(source, "#include <my_msgs/msg/wheel_ticks.hpp>\n");
    assertThatThrownBy(bench::verify).hasMessageContainingAll(MISSING, "a.cpp:1:");
  }

  @Test
  void aMissingTypeIsNamedInJavaAndInPython() throws IOException {
    Tools.assumeInstalled("python3");
    Bench bench =
        new Bench(root)
            .graph("nodes:\n" + Bench.entry("b", ""))
            .write(
                "nodes/a/N.java",
                "import my_msgs.msg.WheelTicks;\nimport std_msgs.msg.Flaot64;\nclass N {}")
            .write("nodes/b/b.py", python("from reprise.msg.my_msgs import WheelTicks", "0"));
    assertThatThrownBy(() -> new NodeBuilder(new Workspace(root), _ -> {}).build(List.of("a")))
        .hasMessageContainingAll(MISSING, "std_msgs/Flaot64 (did you mean `Float64`");
    assertThat(bench.record().failure().describe())
        .contains(MISSING, "b.py\", line 1")
        .doesNotContain("Traceback");
  }

  @Test
  void aMissingTypeIsNamedBehindAJavaWildcard() throws IOException {
    new Bench(root)
        .write(
            "nodes/a/N.java",
            """
            import sensor_msgs.msg.*;
            import std_msgs.msg.*;
            class N { Object[] ports = {Flaot64.class, Twist.class}; Helper helper; }
            """);
    assertThatThrownBy(() -> new NodeBuilder(new Workspace(root), _ -> {}).build(List.of("a")))
        .hasMessageContainingAll(
            "std_msgs/Flaot64 (did you mean `Float64`",
            "schemas/std_msgs/msg/Flaot64.msg",
            "Add `import geometry_msgs.msg.Twist;`")
        .hasMessageNotContaining("Helper.msg");
  }

  private static String python(String firstLine, String value) {
    return """
    %s
    from reprise import Node, Trigger
    from reprise.msg.std_msgs import Float64
    class B(Node):
        def __init__(self, node):
            self.out = node.output("out", Float64)
            node.trigger(Trigger.every_millis(10))
        def tick(self, tick):
            self.out.publish(Float64(data=%s))
    """
        .formatted(firstLine, value);
  }
}
