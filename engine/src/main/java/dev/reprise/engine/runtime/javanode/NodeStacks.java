package dev.reprise.engine.runtime.javanode;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.NodeFailure;
import java.util.Arrays;
import java.util.Optional;

/** Stack traces as a node's author needs them: with their frames, and without ours. */
public final class NodeStacks {
  private static final int MAX_FRAMES = 40;
  private static final int MAX_CAUSES = 8;

  private NodeStacks() {}

  public static NodeFailure failure(String nodeId, long step, Throwable thrown) {
    StringBuilder trace = new StringBuilder(frames(thrown.getStackTrace()));
    Throwable cause = thrown.getCause();
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      trace.append("Caused by: ").append(cause).append('\n').append(frames(cause.getStackTrace()));
    }
    return new NodeFailure(nodeId, step, thrown.toString(), trace.toString());
  }

  /** The id of the node whose code is nearest the top, since its loader has that name. */
  public static Optional<String> nodeIn(StackTraceElement[] stack) {
    return Arrays.stream(stack).filter(NodeStacks::isNodes).map(frame -> nodeId(frame)).findFirst();
  }

  /** The node's own frames, and the JDK's above them. */
  public static String frames(StackTraceElement[] stack) {
    int end = stack.length;
    while (end > 0 && !isNodes(stack[end - 1])) {
      end--;
    }
    int start = 0;
    for (int i = 0; i < end && !isNodes(stack[i]); i++) {
      start = stack[i].getClassName().startsWith("dev.reprise.") ? i + 1 : start;
    }
    return Arrays.stream(stack, start, end)
        .filter(frame -> !frame.getClassName().startsWith("dev.reprise."))
        .limit(MAX_FRAMES)
        .map(
            frame ->
                "at "
                    + new StackTraceElement(
                        frame.getClassName(),
                        frame.getMethodName(),
                        frame.getFileName(),
                        frame.getLineNumber())
                    + "\n")
        .collect(joining());
  }

  private static boolean isNodes(StackTraceElement frame) {
    return frame.getClassLoaderName() != null
        && frame.getClassLoaderName().startsWith(NodeLoader.NAME_PREFIX);
  }

  private static String nodeId(StackTraceElement frame) {
    return frame.getClassLoaderName().substring(NodeLoader.NAME_PREFIX.length());
  }
}
