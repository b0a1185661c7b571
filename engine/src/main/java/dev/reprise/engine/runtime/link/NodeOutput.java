package dev.reprise.engine.runtime.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.text.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The child JVM's output, as whole lines that each begin with a node's {@link #label}. It is static
 * because the streams that it stands for are the process's.
 */
public final class NodeOutput {
  private static final Duration OUTPUT_TIMEOUT = Duration.ofSeconds(1);

  /** Held while writing. */
  private static final Object LOCK = new Object();

  private static volatile OutputStream parent = OutputStream.nullOutputStream();

  private static final ConcurrentHashMap<String, Lines> PRINTED = new ConcurrentHashMap<>();
  private static final Set<Thread> RELAYS = ConcurrentHashMap.newKeySet();

  private NodeOutput() {}

  public static String label(String nodeId) {
    return "[" + nodeId + "] ";
  }

  /**
   * Takes over System.out and System.err.
   *
   * @param printingNode gives the id of the node that the calling thread works for
   */
  public static void capture(MappedPipe pipe, Supplier<String> printingNode) {
    parent = pipe;
    PRINTED.clear();
    Supplier<Lines> destination =
        () -> PRINTED.computeIfAbsent(printingNode.get(), NodeOutput::linesOf);
    PrintStream stream =
        new PrintStream(locking(destination), true, UTF_8) {
          // The common call, without the three buffers that it would pass through.
          @Override
          public void println(@Nullable String line) {
            byte[] bytes = (line + "\n").getBytes(UTF_8);
            write(bytes, 0, bytes.length);
          }
        };
    System.setOut(stream);
    System.setErr(stream);
  }

  /** A message about a node, which may quote it. */
  public static void print(String nodeId, String text) {
    copy(new ByteArrayInputStream(text.getBytes(UTF_8)), linesOf(nodeId));
  }

  /** Passes on what a node's process prints, from a thread of its own. */
  public static void relay(String nodeId, InputStream output) {
    Thread relay =
        Thread.ofPlatform()
            .daemon()
            .name(nodeId + " output")
            .unstarted(() -> copy(output, linesOf(nodeId)));
    RELAYS.add(relay);
    relay.start();
  }

  /**
   * Sends all that is left. The nodes' processes must have ended.
   *
   * @return whether the output of each has ended too
   */
  public static boolean finish() {
    long deadlineNs = System.nanoTime() + OUTPUT_TIMEOUT.toNanos();
    try {
      for (Thread relay : RELAYS) {
        relay.join(Duration.ofNanos(deadlineNs - System.nanoTime()));
      }
    } catch (InterruptedException byANode) {
      // What has come so far is still sent.
    }
    PRINTED.values().forEach(NodeOutput::close);
    return RELAYS.isEmpty();
  }

  private static void copy(InputStream output, Lines lines) {
    try (output) {
      output.transferTo(locking(() -> lines));
    } catch (IOException processGone) {
      // Its output ends with it.
    }
    close(lines);
    RELAYS.remove(Thread.currentThread());
  }

  private static void close(Lines lines) {
    synchronized (LOCK) {
      try {
        lines.close();
      } catch (IOException parentGone) {
        // Nobody is left to read it.
      }
    }
  }

  private static Lines linesOf(String nodeId) {
    byte[] label = label(nodeId).getBytes(UTF_8);
    byte[] labelled = Arrays.copyOf(label, label.length + Lines.MAX_LINE_BYTES + 1);
    return new Lines(
        Lines.MAX_LINE_BYTES,
        (bytes, offset, length) -> {
          System.arraycopy(bytes, offset, labelled, label.length, length);
          labelled[label.length + length] = '\n';
          parent.write(labelled, 0, label.length + length + 1);
        });
  }

  private static OutputStream locking(Supplier<Lines> destination) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        Lines lines = destination.get();
        synchronized (LOCK) {
          lines.write(bytes, offset, length);
        }
      }
    };
  }
}
