package dev.reprise.engine.runtime.javanode;

import dev.reprise.node.Node;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a class can leave state in its JVM. Its own static fields go with its class loader,
 * so it is confined if it uses only its node's classes, the node API, and the parts of the JDK that
 * are listed here. Those compute on their arguments: they start no thread, set nothing global, and
 * offer no reflection or native code. What is not listed is taken to leave state.
 */
public final class ConfinedCode {
  private static final Pattern WHOLE_CLASSES =
      Pattern.compile(
          """
          java/(lang|io|util)/\\w*(Exception|Error)
          | java/lang/(Object|String|StringBuilder|CharSequence|StrictMath|Number|Boolean|Byte|Short
              |Character|Integer|Long|Float|Double|Enum|Record|Throwable|Iterable|Comparable
              |Cloneable|Runnable|AutoCloseable|Math|Enum\\$EnumDesc|constant/ClassDesc
              |invoke/(LambdaMetafactory|StringConcatFactory|ConstantBootstraps)
              |runtime/(ObjectMethods|SwitchBootstraps))
          | java/util/(Objects|Arrays|Collections|Collection|Comparator|(List)?Iterator|BitSet
              |(Array|Linked|Abstract)?List|(Array)?Deque|(Priority)?Queue|Map\\$Entry
              |(Hash|LinkedHash|Tree|Enum|Sorted|Navigable|Sequenced)?(Map|Set)|Optional\\w*
              |\\w+SummaryStatistics|StringJoiner|(Splittable)?Random|PrimitiveIterator\\$\\w+
              |function/\\w+|stream/((Int|Long|Double)?Stream|Collectors)
              |concurrent/(TimeUnit|atomic/Atomic(Boolean|Integer|Long|Reference)))
          | java/io/(Serializable|Data(In|Out)put(Stream)?|ByteArray(In|Out)putStream)
          | java/nio/((Byte|Short|Int|Long|Float|Double)?Buffer|ByteOrder|charset/StandardCharsets)
          | java/math/\\w+ | java/time/(Duration|Instant)
          """,
          Pattern.COMMENTS);

  private static final Map<String, Set<String>> SOME_MEMBERS =
      Map.of(
          "java/lang/System",
          Set.of("out", "err", "arraycopy", "lineSeparator", "nanoTime", "currentTimeMillis"),
          "java/io/PrintStream",
          Set.of("print", "println", "printf", "format", "write", "flush"),
          "java/lang/Class",
          Set.of("getName", "getSimpleName", "desiredAssertionStatus", "cast", "isInstance"),
          "java/util/Locale",
          Set.of("ROOT", "US", "ENGLISH"));

  /**
   * Members of the listed classes that use something shared, such as the common thread pool. They
   * are known by name alone, since a call may name a subclass as their owner.
   */
  private static final Pattern SHARING =
      Pattern.compile("parallel.*|intern|shuffle|allocateDirect");

  private static final String NODE_API = Node.class.getPackageName().replace('.', '/') + "/";

  private ConfinedCode() {}

  /**
   * @param isOwn whether the node's loader defines the class of this internal name
   */
  static boolean isConfined(ClassModel model, Predicate<String> isOwn) {
    Predicate<String> isSafe =
        name ->
            name.startsWith("[")
                || name.startsWith(NODE_API)
                || WHOLE_CLASSES.matcher(name).matches()
                || isOwn.test(name);
    for (PoolEntry constant : model.constantPool()) {
      if (constant instanceof MemberRefEntry member && !isSafe(member, isSafe)) {
        return false;
      }
    }
    // A finalizer would run during a later run.
    return model.methods().stream()
            .noneMatch(method -> method.methodName().equalsString("finalize"))
        && Stream.concat(model.superclass().stream(), model.interfaces().stream())
            .map(ClassEntry::asInternalName)
            .allMatch(isSafe);
  }

  private static boolean isSafe(MemberRefEntry member, Predicate<String> isSafeClass) {
    String owner = member.owner().asInternalName();
    String name = member.name().stringValue();
    if (SHARING.matcher(name).matches()
        || (name.equals("random") && owner.startsWith("java/lang/"))) {
      return false;
    }
    Set<String> listed = SOME_MEMBERS.get(owner);
    return listed == null ? isSafeClass.test(owner) : listed.contains(name);
  }
}
