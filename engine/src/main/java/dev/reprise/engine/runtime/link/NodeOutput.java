package dev.reprise.engine.runtime.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.text.Lines;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The child JVM's output, as whole lines that each begin with a node's {@link #label}. It is static
 * because the streams that it stands for are the process's.
 */
public final class NodeOutput {
  private static final Duration OUTPUT_TIMEOUT = Duration.ofSeconds(1);

  /** Also the lock for every stream that writes to it. */
  private static final OutputStream PARENT =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 4 * Lines.MAX_LINE_BYTES);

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
  public static void capture(Supplier<String> printingNode) {
    PrintStream stream =
        new PrintStream(
            flushing(() -> PRINTED.computeIfAbsent(printingNode.get(), NodeOutput::linesOf)),
            true,
            UTF_8);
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

  /** Sends all that is left. The nodes' processes must have ended. */
  public static void finish() {
    long deadlineNs = System.nanoTime() + OUTPUT_TIMEOUT.toNanos();
    try {
      for (Thread relay : RELAYS) {
        relay.join(Duration.ofNanos(deadlineNs - System.nanoTime()));
      }
    } catch (InterruptedException byANode) {
      // What has come so far is still sent.
    }
    PRINTED.values().forEach(NodeOutput::close);
  }

  private static void copy(InputStream output, Lines lines) {
    try (output) {
      output.transferTo(flushing(() -> lines));
    } catch (IOException processGone) {
      // Its output ends with it.
    }
    close(lines);
    RELAYS.remove(Thread.currentThread());
  }

  private static void close(Lines lines) {
    synchronized (PARENT) {
      try {
        lines.close();
        PARENT.flush();
      } catch (IOException parentGone) {
        // Nobody is left to read it.
      }
    }
  }

  private static Lines linesOf(String nodeId) {
    byte[] label = label(nodeId).getBytes(UTF_8);
    return new Lines(
        Lines.MAX_LINE_BYTES,
        (bytes, length) -> {
          PARENT.write(label);
          PARENT.write(bytes, 0, length);
          PARENT.write('\n');
        });
  }

  private static OutputStream flushing(Supplier<Lines> destination) {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        Lines lines = destination.get();
        synchronized (PARENT) {
          lines.write(bytes, offset, length);
          PARENT.flush();
        }
      }
    };
  }
}
