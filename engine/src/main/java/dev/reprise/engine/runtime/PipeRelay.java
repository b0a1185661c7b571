package dev.reprise.engine.runtime;

import dev.reprise.engine.base.text.Lines;
import dev.reprise.engine.runtime.link.MappedPipe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Passes on the lines that come through a {@link MappedPipe}, from a thread of its own. */
final class PipeRelay implements AutoCloseable {
  private static final int BATCH_BYTES = 64 << 10;
  private static final long SHORTEST_PAUSE_NS = TimeUnit.MICROSECONDS.toNanos(500);
  private static final long LONGEST_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(32);

  /** How long a consumer may take no line before nobody waits for it any more. */
  private static final long STALLED_NS = TimeUnit.SECONDS.toNanos(2);

  private final MappedPipe pipe;
  private final Consumer<List<String>> consumer;
  private final Thread thread;
  private volatile long relayedBytes;
  private volatile boolean closed;

  /**
   * @param consumer gets the lines that came together. It may change the list, but not keep it
   */
  PipeRelay(MappedPipe pipe, Consumer<List<String>> consumer) {
    this.pipe = pipe;
    this.consumer = consumer;
    thread = Thread.ofPlatform().daemon().name("node output").start(this::relay);
  }

  /** Returns whether all that was written so far has been passed on. */
  boolean awaitRelayed() {
    long target = pipe.writtenBytes();
    long seen = relayedBytes;
    long progressNs = System.nanoTime();
    while (seen < target && System.nanoTime() - progressNs < STALLED_NS) {
      LockSupport.unpark(thread);
      LockSupport.parkNanos(SHORTEST_PAUSE_NS);
      if (relayedBytes > seen) {
        seen = relayedBytes;
        progressNs = System.nanoTime();
      }
    }
    return seen >= target;
  }

  @Override
  public void close() {
    closed = true;
  }

  private void relay() {
    byte[] bytes = new byte[BATCH_BYTES];
    List<String> batch = new ArrayList<>();
    Lines lines = Lines.asText(batch::add);
    long pauseNs = LONGEST_PAUSE_NS;
    long readBytes = 0;
    while (!closed) {
      int count = pipe.read(bytes);
      if (count == 0) {
        LockSupport.parkNanos(pauseNs);
        pauseNs = Math.min(2 * pauseNs, LONGEST_PAUSE_NS);
        continue;
      }
      try {
        lines.write(bytes, 0, count);
      } catch (IOException notFromAList) {
        throw new UncheckedIOException(notFromAList);
      }
      consumer.accept(batch);
      batch.clear();
      readBytes += count;
      relayedBytes = readBytes;
      pauseNs = SHORTEST_PAUSE_NS;
    }
  }
}
