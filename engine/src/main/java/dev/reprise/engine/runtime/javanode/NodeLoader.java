package dev.reprise.engine.runtime.javanode;

import static java.util.Objects.requireNonNull;

import dev.reprise.node.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Loads one node. It sees the JDK, the node API and its own classpath, and none of Reprise's
 * libraries. Its calls that would end the process first pass through {@link ExitTrap}, and those
 * that start one through {@link NodeStreams}.
 */
final class NodeLoader extends URLClassLoader {
  /**
   * The loader's name is this and the node's id. Stack frames carry that name, which shows whose
   * code they are.
   */
  static final String NAME_PREFIX = "node ";

  private static final Set<String> EXITS =
      Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");

  final String nodeId;
  private final Queue<String> loadedFiles = new ConcurrentLinkedQueue<>();

  NodeLoader(String nodeId, List<String> classpath) {
    super(
        NAME_PREFIX + nodeId,
        classpath.stream().map(NodeLoader::url).toArray(URL[]::new),
        ClassLoader.getPlatformClassLoader());
    this.nodeId = nodeId;
  }

  /** Whether every class that it has loaded so far is {@link ConfinedCode}. */
  boolean isConfined() {
    try {
      for (String file : loadedFiles) {
        if (!ConfinedCode.isConfined(parse(file), this::defines)) {
          return false;
        }
      }
      return true;
    } catch (IOException | IllegalArgumentException unreadable) {
      return false;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    if (findResource(file) == null) {
      throw new ClassNotFoundException(name);
    }
    loadedFiles.add(file);
    try {
      ClassModel model = parse(file);
      if (DebugStop.isWantedIn(model)) {
        byte[] stopping = trap(model, DebugStop.transform());
        return defineClass(name, stopping, 0, stopping.length);
      }
      for (var constant : model.constantPool()) {
        if (constant instanceof MemberRefEntry method
            && (isExit(method) || startsProcess(method))) {
          byte[] trapped = trap(model, ClassTransform.ACCEPT_ALL);
          return defineClass(name, trapped, 0, trapped.length);
        }
      }
    } catch (IOException | IllegalArgumentException notRewritable) {
      // Loaded as it is, an exit still fails the run; only its stack trace is lost.
    }
    return super.findClass(name);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith(Node.class.getPackageName() + ".")
        || name.equals(ExitTrap.class.getName())
        || name.equals(CoverageProbes.class.getName())
        || name.equals(DebugStop.class.getName())
        || name.equals(NodeStreams.class.getName())) {
      return Class.forName(name, false, NodeLoader.class.getClassLoader());
    }
    return super.loadClass(name, resolve);
  }

  private ClassModel parse(String file) throws IOException {
    try (InputStream code = requireNonNull(getResourceAsStream(file))) {
      return ClassFile.of().parse(code.readAllBytes());
    }
  }

  private boolean defines(String internalName) {
    String file = internalName + ".class";
    return !internalName.startsWith("dev/reprise/engine/")
        && findResource(file) != null
        && getParent().getResource(file) == null;
  }

  private byte[] trap(ClassModel model, ClassTransform further) {
    return ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                java.lang.classfile.ClassHierarchyResolver.ofResourceParsing(this)))
        .transformClass(
            model, ClassTransform.transformingMethodBodies(NodeLoader::trap).andThen(further));
  }

  private static void trap(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call && startsProcess(call.method())) {
      code.invokestatic(
          ClassDesc.of(NodeStreams.class.getName()),
          "start",
          call.typeSymbol().insertParameterTypes(0, call.owner().asSymbol()));
      return;
    }
    if (element instanceof InvokeInstruction call && isExit(call.method())) {
      String owner = call.owner().asSymbol().displayName();
      code.dup()
          .loadConstant(owner + "." + call.name().stringValue())
          .invokestatic(
              ClassDesc.of(ExitTrap.class.getName()),
              "beforeExit",
              MethodTypeDesc.of(
                  ConstantDescs.CD_void, ConstantDescs.CD_int, ConstantDescs.CD_String));
    }
    code.with(element);
  }

  private static boolean startsProcess(MemberRefEntry method) {
    return method.owner().asInternalName().equals("java/lang/ProcessBuilder")
        && method.name().equalsString("start");
  }

  private static boolean isExit(MemberRefEntry method) {
    return EXITS.contains(method.owner().asInternalName() + "." + method.name().stringValue());
  }

  private static URL url(String path) {
    try {
      return Path.of(path).toUri().toURL();
    } catch (MalformedURLException notAFile) {
      throw new UncheckedIOException(notAFile);
    }
  }
}
