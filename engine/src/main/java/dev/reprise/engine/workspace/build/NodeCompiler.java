package dev.reprise.engine.workspace.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.schema.TypeCatalog;
import dev.reprise.node.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one node, and the message classes that it uses, into a jar that names the node class.
 */
record NodeCompiler(NodeSources sources, Path api, Path messages, TypeCatalog types) {
  private static final List<String> OPTIONS =
      List.of("-g", "-proc:none", "-implicit:class", "-Xprefer:source");

  byte[] compile(Path scratch, Consumer<String> warnings) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw BuildFailures.of(
          sources.settings(), "this Java has no compiler. Run Reprise on a JDK, not a JRE");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(scratch)));
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(messages));
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.concat(Stream.of(api), sources.libraries().stream()).toList());
      List<JavaFileObject> units = new ArrayList<>();
      sources
          .files()
          .forEach(
              (name, content) -> {
                if (name.endsWith(".java")) {
                  units.add(new Snapshot(sources.folder().resolve(name), content));
                }
              });
      files
          .getJavaFileObjectsFromPaths(
              MessageSources.usedBy(Classpath.reachedFrom(sources.libraries()), messages))
          .forEach(units::add);
      List<String> nodeClasses = List.of();
      if (!units.isEmpty()) {
        JavacTask task =
            (JavacTask) compiler.getTask(null, files, diagnostics, OPTIONS, null, units);
        nodeClasses = nodeClasses(task, task.analyze());
        task.generate();
      }
      report(diagnostics.getDiagnostics(), warnings);
      return jar(scratch, choose(nodeClasses));
    } finally {
      OutputFiles.deleteTree(scratch);
    }
  }

  private static List<String> nodeClasses(JavacTask task, Iterable<? extends Element> analyzed) {
    TypeMirror node = task.getElements().getTypeElement(Node.class.getName()).asType();
    List<String> names = new ArrayList<>();
    for (Element element : analyzed) {
      if (element instanceof TypeElement type
          && !type.getModifiers().contains(Modifier.ABSTRACT)
          && task.getTypes().isSubtype(type.asType(), node)) {
        names.add(type.getQualifiedName().toString());
      }
    }
    return names;
  }

  private void report(
      List<Diagnostic<? extends JavaFileObject>> diagnostics, Consumer<String> warnings) {
    String output = diagnostics.stream().map(Object::toString).collect(joining("\n"));
    if (diagnostics.stream()
        .anyMatch(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)) {
      String java =
          sources.files().entrySet().stream()
              .filter(file -> file.getKey().endsWith(".java"))
              .map(file -> new String(file.getValue(), UTF_8))
              .collect(joining("\n"));
      throw BuildFailures.ofCompiler(
          sources.settings(),
          MissingTypes.explain(output, types)
              + MissingTypes.explainWildcards(output, java, types)
              + output);
    }
    output.lines().forEach(warnings);
  }

  private String choose(List<String> nodeClasses) {
    String named = sources.settings().className();
    if (named != null) {
      return named;
    }
    if (nodeClasses.size() == 1) {
      return nodeClasses.getFirst();
    }
    Path folder = Workspace.forDisplay(sources.folder());
    if (!sources.hasFile(".java") && (sources.hasFile(".cpp") || sources.hasFile(".cc"))) {
      throw BuildFailures.of(
          sources.settings(),
          "a C++ node needs a CMakeLists.txt in %s that calls reprise_add_node, as `reprise node new --cpp NAME` writes it, or `build:` and `command:` in %s"
              .formatted(folder, folder.resolve("node.yaml")));
    }
    throw BuildFailures.of(
        sources.settings(),
        (nodeClasses.isEmpty()
                ? "no Java source in "
                    + folder
                    + " implements dev.reprise.node.Node. Write one, or name a class from a jar"
                : "several classes implement Node ("
                    + String.join(", ", nodeClasses)
                    + "). Name one")
            + " with `class: NAME` in "
            + folder.resolve("node.yaml"));
  }

  private byte[] jar(Path classes, String className) throws IOException {
    SortedMap<String, byte[]> entries = new TreeMap<>(sources.files());
    entries
        .keySet()
        .removeIf(
            name ->
                name.endsWith(".java")
                    || name.endsWith(".class")
                    || name.equals("META-INF/MANIFEST.MF"));
    try (Stream<Path> paths = Files.walk(classes)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        entries.put(CodeFiles.slashed(classes.relativize(file)), Files.readAllBytes(file));
      }
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, className);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  /** A source file as it was when it was hashed. */
  private static final class Snapshot extends SimpleJavaFileObject {
    private final Path file;
    private final String text;

    Snapshot(Path file, byte[] content) {
      super(file.toUri(), Kind.SOURCE);
      this.file = file;
      text = new String(content, UTF_8).replaceFirst("^\uFEFF", "");
    }

    @Override
    public String getName() {
      return Workspace.forDisplay(file).toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }
}
