package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the classes on a node's classpath whose sources are among its files. That leaves out
 * message classes and other people's jars.
 */
final class JavaClasses {
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n]*");
  private static final Pattern PACKAGE =
      Pattern.compile("(?:^|[\\s\\uFEFF])package\\s+([^\\s;\"]+)");

  /**
   * @param name as the JVM spells it, with slashes
   */
  record OwnClass(String name, byte[] code, Path source) {}

  private record SourceName(String packageName, String fileName) {}

  private final Map<SourceName, Path> sources = new HashMap<>();
  private final Map<String, OwnClass> found = new LinkedHashMap<>();

  private JavaClasses() {}

  static List<OwnClass> of(List<String> classpath, Collection<Path> files) throws IOException {
    JavaClasses search = new JavaClasses();
    for (Path file : files) {
      if (file.toString().matches("(?s).*\\.(java|kt)")) {
        search.sources.put(
            new SourceName(packageOf(file), String.valueOf(file.getFileName())), file);
      }
    }
    for (String entry : classpath) {
      if (Files.isDirectory(Path.of(entry))) {
        search.addFrom(Path.of(entry));
      } else {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry))) {
          search.addFrom(jar.getPath("/"));
        }
      }
    }
    return List.copyOf(search.found.values());
  }

  private static String packageOf(Path source) throws IOException {
    String code = COMMENT.matcher(new String(Files.readAllBytes(source), UTF_8)).replaceAll(" ");
    Matcher declared = PACKAGE.matcher(code.split("\\{", 2)[0]);
    return declared.find() ? declared.group(1) : "";
  }

  private void addFrom(Path root) throws IOException {
    Set<String> packages =
        sources.keySet().stream().map(SourceName::packageName).collect(Collectors.toSet());
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".class")).toList()) {
        Path folder = root.relativize(file).getParent();
        String packageName = folder == null ? "" : folder.toString().replaceAll("[/\\\\]", ".");
        if (packages.contains(packageName)) {
          add(packageName, Files.readAllBytes(file));
        }
      }
    }
  }

  private void add(String packageName, byte[] code) {
    ClassModel model = ClassFile.of().parse(code);
    String name = model.thisClass().asInternalName();
    model
        .findAttribute(Attributes.sourceFile())
        .map(file -> sources.get(new SourceName(packageName, file.sourceFile().stringValue())))
        .ifPresent(source -> found.putIfAbsent(name, new OwnClass(name, code, source)));
  }
}
