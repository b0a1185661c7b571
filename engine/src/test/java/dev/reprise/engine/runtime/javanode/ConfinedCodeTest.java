package dev.reprise.engine.runtime.javanode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class ConfinedCodeTest {
  private static final List<String> CONFINED =
      List.of(
          "class Kept { static int n; static double[] last = new double[3]; } Kept.n++;",
          "System.out.println(String.format(Locale.ROOT, \"%f\", Math.hypot(1, 2)) + \"a\" +"
              + " args);",
          "record P(int x) {} Object p = new P(1); switch (p) { case P(int x) -> {} default -> {}"
              + " }",
          "enum E { A } switch (E.valueOf(\"A\")) { case A -> {} }",
          "new TreeMap<>(Map.of(1, 2)).entrySet().stream().map(Map.Entry::getKey).toList();",
          "assert new double[1].clone().length > new Random(1).nextInt(2);");

  private static final List<String> LEAVING_STATE =
      List.of(
          "System.setProperty(\"a\", \"b\");",
          "System.getProperties().put(\"a\", \"b\");",
          "Runnable later = System::gc;",
          "new Thread(() -> {}).start();",
          "class T extends Thread {} T.yield();",
          "java.util.concurrent.CompletableFuture.runAsync(() -> {});",
          "new Timer();",
          "List.of(1).parallelStream().count();",
          "class L extends ArrayList<String> {} new L().parallelStream();",
          "java.util.stream.StreamSupport.stream(List.of(1).spliterator(), true).count();",
          "Locale.setDefault(Locale.US);",
          "TimeZone.setDefault(null);",
          "new ThreadLocal<>().set(1);",
          "Class.forName(\"java.lang.System\");",
          "args.getClass().getMethods();",
          "java.lang.invoke.MethodHandles.lookup();",
          "System.loadLibrary(\"m\");",
          "Runtime.getRuntime().addShutdownHook(null);",
          "System.out.close();",
          "Math.random();",
          "java.util.logging.Logger.getLogger(\"a\").setLevel(null);",
          "new Object() { protected void finalize() {} };");

  @Test
  void tellsCodeThatOnlyComputesFromCodeThatMayLeaveState() {
    assertThat(CONFINED).allMatch(ConfinedCodeTest::isConfined);
    assertThat(LEAVING_STATE).noneMatch(ConfinedCodeTest::isConfined);
  }

  private static boolean isConfined(String statements) {
    return compile(
            "import java.util.*; class Own { void f(Object args) throws Exception { %s } }"
                .formatted(statements))
        .allMatch(model -> ConfinedCode.isConfined(model, name -> name.startsWith("Own")));
  }

  private static Stream<ClassModel> compile(String source) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<ByteArrayOutputStream> classes = new ArrayList<>();
    var files =
        new ForwardingJavaFileManager<>(compiler.getStandardFileManager(null, null, null)) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
              @Override
              public OutputStream openOutputStream() throws IOException {
                classes.add(new ByteArrayOutputStream());
                return classes.getLast();
              }
            };
          }
        };
    var unit = SimpleJavaFileObject.forSource(URI.create("memory:/Own.java"), source);
    List<String> options = List.of("-proc:none", "-classpath", "");
    assertThat(compiler.getTask(null, files, _ -> {}, options, null, List.of(unit)).call())
        .as(source)
        .isTrue();
    return classes.stream().map(bytes -> ClassFile.of().parse(bytes.toByteArray()));
  }
}
