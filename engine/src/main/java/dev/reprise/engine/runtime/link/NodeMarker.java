package dev.reprise.engine.runtime.link;

import static dev.reprise.engine.runtime.link.SharedMemory.WORD;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.workspace.graph.Graph;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;

/**
 * Which node's code is running, in a mapped file that the parent can still read when the child has
 * died or frozen. Each word has one writer, in the child.
 */
public final class NodeMarker {
  static final int NO_NODE = -1;

  private static final int NODE_PLUS_ONE = 0;
  private static final int STEP_PLUS_ONE = 8;
  private static final int ENTRIES = 16;
  private static final int RESTARTS = 24;

  private final ByteBuffer words;

  /**
   * @param node its index in the graph, or {@link #NO_NODE}
   * @param entries how often any node's code was entered, which tells one call from the next
   */
  public record Position(int node, long step, long entries) {
    public String nodeId(Graph graph) {
      return node == NO_NODE ? NodeFailure.UNKNOWN_NODE : graph.nodes().get(node).id();
    }
  }

  public NodeMarker(Path file) throws IOException {
    words = SharedMemory.map(file);
  }

  public static Path create(Path file) throws IOException {
    return SharedMemory.create(file, RESTARTS + Long.BYTES);
  }

  public static String hangReason(long timeoutNs) {
    return "it did not return within "
        + Seconds.text(timeoutNs)
        + " s (--node-timeout sets this limit)";
  }

  public void enter(int node, long step) {
    set(STEP_PLUS_ONE, step + 1);
    set(ENTRIES, get(ENTRIES) + 1);
    set(NODE_PLUS_ONE, node + 1L);
  }

  /** Forgets the last step of an earlier run. */
  public void reset() {
    set(STEP_PLUS_ONE, 0);
  }

  /** Makes the present call count as just begun. Only the child's watchdog calls it. */
  public void restartTimeout() {
    set(RESTARTS, get(RESTARTS) + 1);
  }

  public void leave() {
    set(NODE_PLUS_ONE, 0);
  }

  public Position position() {
    return new Position(
        (int) get(NODE_PLUS_ONE) - 1, get(STEP_PLUS_ONE) - 1, get(ENTRIES) + get(RESTARTS));
  }

  /**
   * Blocks until one call into a node has lasted this long, and returns where it is.
   *
   * @param waiting gets the whole seconds that the present call has lasted, whenever they change
   */
  public Position awaitHang(long timeoutNs, ObjLongConsumer<Position> waiting)
      throws InterruptedException {
    long pollNs =
        Math.clamp(
            timeoutNs / 10, TimeUnit.MILLISECONDS.toNanos(1), TimeUnit.MILLISECONDS.toNanos(100));
    Position seen = position();
    // Counting polls, not elapsed time, keeps Ctrl+Z or a suspended laptop from looking like a
    // hang.
    for (long stuckNs = 0; stuckNs < timeoutNs; ) {
      TimeUnit.NANOSECONDS.sleep(pollNs);
      Position now = position();
      long secondsBefore = TimeUnit.NANOSECONDS.toSeconds(stuckNs);
      stuckNs = now.node() != NO_NODE && now.equals(seen) ? stuckNs + pollNs : 0;
      if (TimeUnit.NANOSECONDS.toSeconds(stuckNs) != secondsBefore) {
        waiting.accept(now, TimeUnit.NANOSECONDS.toSeconds(stuckNs));
      }
      seen = now;
    }
    return seen;
  }

  private long get(int word) {
    return (long) WORD.getAcquire(words, word);
  }

  private void set(int word, long value) {
    WORD.setRelease(words, word, value);
  }
}
