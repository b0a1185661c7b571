package dev.reprise.engine.workspace.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reprise.engine.workspace.Scaffold;
import dev.reprise.engine.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class EditorProjectTest {
  @TempDir Path scratch;

  @Test
  void namesEveryNodeAndJarByPathsThatSurviveAMoveEvenWhileANodeIsBroken() throws Exception {
    Workspace workspace = Scaffold.workspace(scratch.resolve("R&D robot"));
    Path lib = Files.createDirectory(workspace.root().resolve("nodes/counter/lib"));
    new JarOutputStream(Files.newOutputStream(lib.resolve("a&b.jar"))).close();
    Files.writeString(Scaffold.node(workspace, "broken").resolveSibling("node.yaml"), "class: [");
    EditorProject.refresh(workspace);

    Path moved = Files.move(workspace.root(), scratch.resolve("moved"));
    Path editor = moved.resolve(".reprise/editor");
    assertThat(values(editor.resolve(".project"), "/*/name")).containsExactly("R&D robot-nodes");
    assertThat(values(editor.resolve(".classpath"), "//*[@kind='src' or @kind='lib']/@path"))
        .containsExactlyInAnyOrder(
            "messages",
            "nodes/broken",
            "nodes/counter",
            "../reprise-node-api.jar",
            "../../nodes/counter/lib/a&b.jar");

    Path module =
        Path.of(
            values(moved.resolve(".idea/modules.xml"), "//@filepath")
                .getFirst()
                .replace("$PROJECT_DIR$", moved.toString()));
    assertThat(values(module, "//sourceFolder/@url"))
        .map(url -> Path.of(url.replace("file://$MODULE_DIR$", editor.toString())).normalize())
        .containsExactly(
            moved.resolve(".reprise/messages"),
            moved.resolve("nodes/broken"),
            moved.resolve("nodes/counter"));
    assertThat(values(module, "//CLASSES//@url"))
        .contains("jar://$MODULE_DIR$/../../nodes/counter/lib/a&b.jar!/");
    assertThat(moved.resolve(".reprise/messages/sensor_msgs/msg/LaserScan.java")).exists();
  }

  @Test
  void anIntelliJProjectThatIsAlreadyThereStaysAsItIs() throws Exception {
    Path project = Files.createDirectory(scratch.resolve(".idea"));
    EditorProject.refresh(Scaffold.workspace(scratch));
    assertThat(project).isEmptyDirectory();
  }

  private static List<String> values(Path file, String query) throws Exception {
    List<String> values = new ArrayList<>();
    XPathFactory.newInstance()
        .newXPath()
        .evaluateExpression(query, new InputSource(file.toUri().toString()), XPathNodes.class)
        .forEach(node -> values.add(node.getTextContent()));
    return values;
  }
}
