package dev.reprise.engine.runtime.javanode;

import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.node.Tick;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.LocalVariable;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Stops a Java node at the start of its {@code tick}. That method is rewritten to throw and catch
 * this exception, on which the JDWP agent suspends the JVM and begins to listen. A debugger that
 * attaches is told of the exception, so it opens on the node's own frame.
 */
public final class DebugStop extends Exception {
  private static final long serialVersionUID = 1;
  private static final String PROPERTY = "reprise.debug";

  /** The agent runs a command with its transport and port, and this one prints them. */
  private static final String MARK = "reprise-jdwp";

  private static final ClassDesc SELF = ClassDesc.of(DebugStop.class.getName());
  private static final MethodTypeDesc TICK =
      MethodTypeDesc.of(ConstantDescs.CD_void, ClassDesc.of(Tick.class.getName()));

  private static volatile boolean armed;

  private DebugStop() {
    super("this is the fire to debug", null, false, false);
  }

  /**
   * For the JVM that is to stop.
   *
   * @param port 0 for any free one
   */
  public static List<String> jvmOptions(int port) {
    return List.of(
        "-D" + PROPERTY + "=true",
        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=%s:%s,onthrow=%s,launch=echo %s"
            .formatted(Debuggee.HOST, port, DebugStop.class.getName(), MARK));
  }

  /** The port, if this line of that JVM's output says that it now listens. */
  public static OptionalInt portIn(String line) {
    return line.matches(".*" + MARK + " dt_socket \\d{1,5}")
        ? OptionalInt.of(Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)))
        : OptionalInt.empty();
  }

  /** Makes the next {@code tick} stop. */
  public static void arm() {
    armed = true;
  }

  /** Called by the rewritten method, which throws the result unless it is null. */
  public static @Nullable DebugStop take() {
    boolean due = armed;
    armed = false;
    return due ? new DebugStop() : null;
  }

  static boolean isWantedIn(ClassModel model) {
    return Boolean.getBoolean(PROPERTY) && model.methods().stream().anyMatch(DebugStop::isTick);
  }

  static ClassTransform transform() {
    return ClassTransform.transformingMethodBodies(DebugStop::isTick, new Prologue());
  }

  private static boolean isTick(MethodModel method) {
    return method.methodName().equalsString("tick")
        && method.methodTypeSymbol().equals(TICK)
        && !method.flags().has(AccessFlag.STATIC);
  }

  /** It has no line number, so a breakpoint on the method's first line still comes after it. */
  private static final class Prologue implements CodeTransform {
    @Override
    public void atStart(CodeBuilder code) {
      var body = code.newLabel();
      code.invokestatic(SELF, "take", MethodTypeDesc.of(SELF)).dup().ifnull(body);
      var thrown = code.newBoundLabel();
      code.athrow().labelBinding(body).pop().exceptionCatch(thrown, body, body, SELF);
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
      // `this` and the argument must be visible in the prologue too.
      if (element instanceof LocalVariable local && local.slot() <= 1) {
        code.localVariable(
            local.slot(), local.name(), local.type(), code.startLabel(), local.endScope());
      } else {
        code.with(element);
      }
    }
  }
}
