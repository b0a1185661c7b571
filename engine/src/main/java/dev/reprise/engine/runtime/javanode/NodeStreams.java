package dev.reprise.engine.runtime.javanode;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.runtime.link.NodeOutput;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which Java node is printing, on any of its threads or through a process that it starts. */
public final class NodeStreams {
  private static final StackWalker STACK =
      StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

  private NodeStreams() {}

  /** A node's threads inherit its class loader. On a shared pool, only the stack can tell. */
  public static String callingNode() {
    return nodeOf(Thread.currentThread().getContextClassLoader())
        .or(
            () ->
                STACK.walk(
                    frames ->
                        frames
                            .flatMap(
                                frame ->
                                    nodeOf(frame.getDeclaringClass().getClassLoader()).stream())
                            .findFirst()))
        .orElse(NodeFailure.UNKNOWN_NODE);
  }

  /** Stands in for a node's {@link ProcessBuilder#start}, and relays what it would inherit. */
  public static Process start(ProcessBuilder builder) throws IOException {
    Redirect output = builder.redirectOutput();
    Redirect error = builder.redirectError();
    Process process;
    try {
      process = builder.redirectOutput(piped(output)).redirectError(piped(error)).start();
    } finally {
      builder.redirectOutput(output).redirectError(error);
    }
    if (output.equals(Redirect.INHERIT)) {
      NodeOutput.relay(callingNode(), process.getInputStream());
    }
    if (error.equals(Redirect.INHERIT)) {
      NodeOutput.relay(callingNode(), process.getErrorStream());
    }
    return process;
  }

  private static Redirect piped(Redirect redirect) {
    return redirect.equals(Redirect.INHERIT) ? Redirect.PIPE : redirect;
  }

  private static Optional<String> nodeOf(@Nullable ClassLoader loader) {
    return loader instanceof NodeLoader node ? Optional.of(node.nodeId) : Optional.empty();
  }
}
