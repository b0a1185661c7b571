package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Describes a workspace to editors, so that they complete the node API and the message classes: an
 * Eclipse project, which VS Code's Java extension finds by itself, and an IntelliJ module. Both
 * live in the cache, where no file of the user's is, and name everything by relative paths.
 */
public final class EditorProject {
  private static final String ECLIPSE_PROJECT =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <projectDescription>
        <name>%s-nodes</name>
        <buildSpec><buildCommand><name>org.eclipse.jdt.core.javabuilder</name></buildCommand></buildSpec>
        <natures><nature>org.eclipse.jdt.core.javanature</nature></natures>
        <linkedResources>
          <link><name>nodes</name><type>2</type><locationURI>PARENT-2-PROJECT_LOC/nodes</locationURI></link>
          <link><name>messages</name><type>2</type><locationURI>PARENT-1-PROJECT_LOC/messages</locationURI></link>
        </linkedResources>
      </projectDescription>
      """;

  private static final String ECLIPSE_CLASSPATH =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <classpath>
        <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>
        <classpathentry kind="output" path="classes"/>
        <classpathentry kind="src" path="messages"/>
        <classpathentry kind="lib" path="../reprise-node-api.jar" sourcepath="reprise-node-api-sources.jar"/>
      %s%s</classpath>
      """;

  private static final String ECLIPSE_SOURCES =
      "  <classpathentry kind=\"src\" path=\"nodes/%s\"/>\n";
  private static final String ECLIPSE_LIBRARY = "  <classpathentry kind=\"lib\" path=\"%s\"/>\n";

  private static final String INTELLIJ_MODULE =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <module type="JAVA_MODULE" version="4">
        <component name="NewModuleRootManager" LANGUAGE_LEVEL="JDK_25">
          <output url="file://$MODULE_DIR$/out"/>
          <content url="file://$MODULE_DIR$/../..">
            <sourceFolder url="file://$MODULE_DIR$/../messages" isTestSource="false" generated="true"/>
            <excludeFolder url="file://$MODULE_DIR$"/>
            <excludeFolder url="file://$MODULE_DIR$/../nodes"/>
      %s    </content>
          <orderEntry type="inheritedJdk"/>
          <orderEntry type="sourceFolder" forTests="false"/>
          <orderEntry type="module-library">
            <library>
              <CLASSES>
                <root url="jar://$MODULE_DIR$/../reprise-node-api.jar!/"/>
      %s        </CLASSES>
              <SOURCES><root url="jar://$MODULE_DIR$/reprise-node-api-sources.jar!/"/></SOURCES>
            </library>
          </orderEntry>
        </component>
      </module>
      """;

  private static final String INTELLIJ_SOURCES =
      "      <sourceFolder url=\"file://$MODULE_DIR$/../../nodes/%s\" isTestSource=\"false\"/>\n";
  private static final String INTELLIJ_JAR = "          <root url=\"jar://$MODULE_DIR$/%s!/\"/>\n";
  private static final String INTELLIJ_CLASSES =
      "          <root url=\"file://$MODULE_DIR$/%s\"/>\n";

  private final Workspace workspace;
  private final Path folder;

  private EditorProject(Workspace workspace) {
    this.workspace = workspace;
    folder = workspace.cache().resolve("editor");
  }

  /** Compiles nothing, so it also works while a node is broken. */
  public static void refresh(Workspace workspace) {
    // Even an empty build writes the message sources and the API's jar.
    var _ = new NodeBuilder(workspace, _ -> {}).build(List.of());
    EditorProject project = new EditorProject(workspace);
    try {
      project.write();
    } catch (IOException failure) {
      throw RepriseException.cannot("write the editor's project in " + project.folder, failure);
    }
  }

  private void write() throws IOException {
    List<String> types = workspace.nodeTypes();
    List<Path> libraries = types.stream().flatMap(this::libraries).distinct().toList();
    List<String> jars = relative(libraries.stream().filter(Files::isRegularFile));
    List<String> classFolders = relative(libraries.stream().filter(Files::isDirectory));
    update(
        ".project", each(ECLIPSE_PROJECT, List.of(String.valueOf(workspace.root().getFileName()))));
    update(
        ".classpath",
        ECLIPSE_CLASSPATH.formatted(
            each(ECLIPSE_SOURCES, types), each(ECLIPSE_LIBRARY, relative(libraries.stream()))));
    update(
        "nodes.iml",
        INTELLIJ_MODULE.formatted(
            each(INTELLIJ_SOURCES, types),
            each(INTELLIJ_JAR, jars) + each(INTELLIJ_CLASSES, classFolders)));
    offerApiSources();
  }

  private Stream<Path> libraries(String type) {
    try {
      return NodeSources.read(NodeSettings.read(workspace, type)).libraries().stream();
    } catch (IOException | RuntimeException reportedByItsBuild) {
      return Stream.empty();
    }
  }

  /** The build puts the sources beside the API's jar. Loose classes have none. */
  private void offerApiSources() throws IOException {
    Path api = NodeBuilder.apiLocation();
    Path sources =
        api.resolveSibling(
            String.valueOf(api.getFileName()).replaceFirst("(\\.jar)?$", "-sources.jar"));
    if (Files.exists(sources)) {
      update("reprise-node-api-sources.jar", Files.readAllBytes(sources));
    }
  }

  private List<String> relative(Stream<Path> paths) {
    return paths.map(path -> CodeFiles.slashed(folder.relativize(path))).toList();
  }

  private static String each(String template, List<String> values) {
    return values.stream()
        .map(value -> template.formatted(StringEscapeUtils.escapeXml10(value)))
        .collect(joining());
  }

  private void update(String name, String text) throws IOException {
    update(name, text.getBytes(UTF_8));
  }

  /** Writes the file only if it differs, because an editor reloads the project on each write. */
  private void update(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
      OutputFiles.replace(file, content);
    }
  }
}
