package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.RecordingException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads blocks on a thread of its own, a few ahead of the one that asks for them. Reading,
 * unpacking and checking then overlap with whatever uses the frames. Each failure comes at its own
 * block, so nothing depends on timing.
 */
final class ReadAhead implements AutoCloseable {
  private static final int TABLES = 3;

  private record Loaded(PlacedBlock block, FrameTable table, @Nullable Throwable failure) {}

  private final List<FrameTable> tables = Stream.generate(FrameTable::new).limit(TABLES).toList();
  private final BlockingQueue<FrameTable> free = new LinkedBlockingQueue<>(tables);
  private final BlockingQueue<Loaded> loaded = new LinkedBlockingQueue<>();

  /**
   * One permit for each block that was asked for. After a large block, the next waits for its own.
   */
  private final Semaphore asked = new Semaphore(0);

  private final Thread thread;
  private volatile boolean closed;

  /**
   * @param loader is used by no other thread until this is closed
   */
  ReadAhead(List<PlacedBlock> order, BiConsumer<PlacedBlock, FrameTable> loader) {
    thread = Thread.ofPlatform().daemon().name("read ahead").start(() -> loadAll(order, loader));
  }

  /** Blocks must be asked for in their order, but some may be left out. */
  void take(PlacedBlock block, FrameTable into) {
    try {
      Loaded next = askNext();
      for (; next.block().index() != block.index(); next = askNext()) {
        next.table().trim();
        free.add(next.table());
      }
      into.takeFrom(next.table());
      free.add(next.table());
      switch (next.failure()) {
        case null -> {}
        case Error error -> throw error;
        case Throwable other -> throw (RuntimeException) other;
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new RecordingException("Reading was interrupted.");
    }
  }

  private Loaded askNext() throws InterruptedException {
    asked.release();
    return loaded.take();
  }

  /** The thread is not interrupted, because that would close the file for every reader. */
  @Override
  public void close() {
    closed = true;
    free.add(new FrameTable());
    asked.release(Integer.MAX_VALUE / 2);
    boolean interrupted = Thread.interrupted();
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException later) {
        interrupted = true;
      }
    }
    tables.forEach(FrameTable::close);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void loadAll(List<PlacedBlock> order, BiConsumer<PlacedBlock, FrameTable> loader) {
    try {
      int unasked = 0;
      boolean afterLarge = false;
      for (PlacedBlock block : order) {
        unasked++;
        if (afterLarge) {
          asked.acquire(unasked);
          unasked = 0;
        }
        FrameTable table = free.take();
        if (closed) {
          return;
        }
        Throwable failure = null;
        try {
          loader.accept(block, table);
        } catch (RuntimeException | Error thrown) {
          failure = thrown;
        }
        afterLarge = table.isLarge();
        loaded.add(new Loaded(block, table, failure));
      }
    } catch (InterruptedException neverSent) {
      throw new IllegalStateException(neverSent);
    }
  }
}
