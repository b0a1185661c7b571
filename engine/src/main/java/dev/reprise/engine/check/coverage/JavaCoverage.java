package dev.reprise.engine.check.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.files.SourceFiles;
import dev.reprise.engine.check.coverage.JavaClasses.OwnClass;
import dev.reprise.engine.runtime.javanode.CoverageProbes;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeFiles;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IPackageCoverage;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.internal.analysis.BundleCoverageImpl;
import org.jacoco.core.internal.analysis.PackageCoverageImpl;
import org.jacoco.core.runtime.IExecutionDataAccessorGenerator;
import org.jacoco.core.tools.ExecFileLoader;
import org.jacoco.report.DirectorySourceFileLocator;
import org.jacoco.report.FileMultiReportOutput;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.MultiReportVisitor;
import org.jacoco.report.html.HTMLFormatter;
import org.jacoco.report.xml.XMLFormatter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Java nodes, through JaCoCo. Its reports get a package for each folder of sources, named by the
 * path from the repository's top: nodes need no package, and two may have classes of one name.
 */
final class JavaCoverage implements LanguageCoverage {
  static final String DATA = "jacoco.exec";
  static final String XML = "jacoco.xml";
  static final String HTML = "jacoco-html";
  private static final int TAB_WIDTH = 4;

  private final Workspace workspace;
  private final Path top;
  private final Path scratch;
  private final Map<Path, SourceFolder> folders = new TreeMap<>();

  /**
   * @param types the node types that have these classes
   */
  private record SourceFolder(Map<String, OwnClass> classes, Set<String> types) {}

  JavaCoverage(Workspace workspace, Path top, Path scratch) {
    this.workspace = workspace;
    this.top = top;
    this.scratch = scratch;
  }

  /** Returns the build with instrumented classes before its own. */
  NodeBuild add(String type, NodeBuild.Classes build, Consumer<String> gaps) throws IOException {
    List<OwnClass> classes = JavaClasses.of(build.classpath(), NodeFiles.ofType(workspace, type));
    if (classes.isEmpty()) {
      throw new IOException("none of its classes has its source in its folder or under `depends:`");
    }
    Path instrumented = Files.createDirectories(scratch.resolve(type).resolve("classes"));
    Instrumenter instrumenter = new Instrumenter(probesIn(Files.createDirectory(dataOf(type))));
    for (OwnClass own : classes) {
      byte[] code;
      try {
        code = instrumenter.instrument(own.code(), own.name());
      } catch (IOException failure) {
        gaps.accept(
            "coverage lacks the class "
                + own.name()
                + ", which JaCoCo cannot instrument: "
                + failure.getCause());
        continue;
      }
      Path file = instrumented.resolve(own.name() + ".class");
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, code);
      SourceFolder folder =
          folders.computeIfAbsent(
              requireNonNull(own.source().getParent()),
              _ -> new SourceFolder(new TreeMap<>(), new TreeSet<>()));
      folder.classes().putIfAbsent(own.name(), own);
      folder.types().add(type);
    }
    return new NodeBuild.Classes(
        build.className(),
        Stream.concat(Stream.of(instrumented.toString()), build.classpath().stream()).toList(),
        build.sourceHash(),
        build.code());
  }

  @Override
  public Map<Path, List<Integer>> report(Path target) throws IOException {
    Map<Path, List<Integer>> missed = new HashMap<>();
    if (folders.isEmpty()) {
      return missed;
    }
    List<IPackageCoverage> packages = new ArrayList<>();
    Set<String> types = new TreeSet<>();
    for (Map.Entry<Path, SourceFolder> folder : folders.entrySet()) {
      types.addAll(folder.getValue().types());
      CoverageBuilder counts = new CoverageBuilder();
      // A copy of a node has classes of the same ids, and must not get the original's counts.
      Analyzer analyzer =
          new Analyzer(load(folder.getValue().types()).getExecutionDataStore(), counts);
      for (OwnClass own : folder.getValue().classes().values()) {
        analyzer.analyzeClass(own.code(), own.name());
      }
      for (ISourceFileCoverage source : counts.getSourceFiles()) {
        Path file = folder.getKey().resolve(source.getName());
        missed.put(file, MissedLines.of(file, executed(source)));
      }
      String name = top.relativize(folder.getKey()).toString().replace(File.separatorChar, '/');
      packages.add(new PackageCoverageImpl(name, counts.getClasses(), counts.getSourceFiles()));
    }
    write(packages, load(types), target);
    return missed;
  }

  private void write(List<IPackageCoverage> packages, ExecFileLoader data, Path target)
      throws IOException {
    data.save(target.resolve(DATA).toFile(), false);
    try (OutputStream xml = Files.newOutputStream(target.resolve(XML))) {
      IReportVisitor reports =
          new MultiReportVisitor(
              List.of(
                  new XMLFormatter().createVisitor(xml),
                  new HTMLFormatter()
                      .createVisitor(new FileMultiReportOutput(target.resolve(HTML).toFile()))));
      reports.visitInfo(List.of(), data.getExecutionDataStore().getContents());
      reports.visitBundle(
          new BundleCoverageImpl("Java nodes", packages),
          new DirectorySourceFileLocator(top.toFile(), UTF_8.name(), TAB_WIDTH));
      reports.visitEnd();
    }
  }

  private static Map<Integer, Boolean> executed(ISourceFileCoverage source) {
    Map<Integer, Boolean> executed = new HashMap<>();
    for (int line = source.getFirstLine(); line <= source.getLastLine(); line++) {
      int status = source.getLine(line).getStatus();
      if (status != ICounter.EMPTY) {
        executed.put(line, status != ICounter.NOT_COVERED);
      }
    }
    return executed;
  }

  private ExecFileLoader load(Set<String> types) throws IOException {
    ExecFileLoader data = new ExecFileLoader();
    for (String type : types) {
      for (Path file : SourceFiles.in(dataOf(type))) {
        data.load(file.toFile());
      }
    }
    return data;
  }

  private Path dataOf(String type) {
    return scratch.resolve(type).resolve("data");
  }

  /** Has each class call {@link CoverageProbes#of}. */
  private static IExecutionDataAccessorGenerator probesIn(Path folder) {
    return (classId, name, count, method) -> {
      method.visitLdcInsn(folder.toString());
      method.visitLdcInsn(classId);
      method.visitLdcInsn(name);
      method.visitLdcInsn(count);
      method.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(CoverageProbes.class),
          "of",
          "(Ljava/lang/String;JLjava/lang/String;I)[Z",
          false);
      // The stack size: the long takes two slots.
      return 5;
    };
  }
}
