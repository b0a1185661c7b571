package dev.reprise.engine.compare.pair;

/** The heap that all queues of one comparison share. Beyond it they spill to disk. */
public final class QueueBudget {
  public static final long DEFAULT_BYTES = 32 << 20;

  private long freeBytes;

  public QueueBudget(long bytes) {
    freeBytes = bytes;
  }

  boolean hasRoomFor(long bytes) {
    return bytes <= freeBytes;
  }

  void take(long bytes) {
    freeBytes -= bytes;
  }

  void giveBack(long bytes) {
    freeBytes += bytes;
  }
}
