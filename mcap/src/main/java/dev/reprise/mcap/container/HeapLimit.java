package dev.reprise.mcap.container;

/**
 * The sizes that one reader may hold in memory. They grow with the heap, so that one setting bounds
 * native memory too, and a sound recording that is refused opens with a larger heap.
 */
public enum HeapLimit {
  /** A record, a decompressed chunk or a decompressed message, held in native memory. */
  CHUNK(1, "bytes"),
  /** A message or attachment that is copied to the heap. One tick may publish as much. */
  COPY(3, "bytes"),
  /** All of a file's schemas, channels and metadata, which stay on the heap while it is open. */
  DEFINITIONS(16, "bytes"),
  CHUNK_MESSAGES(128, "messages");

  private static final long LEAST_HEAP_BYTES = 256 << 20;

  private final long most;
  private final String unit;

  HeapLimit(int heapDivisor, String unit) {
    long share = Math.max(LEAST_HEAP_BYTES, Runtime.getRuntime().maxMemory()) / heapDivisor;
    // The limit, with a little extra for the record fields around content of exactly the stated
    // size.
    most = share + share / 256;
    this.unit = unit;
  }

  public boolean admits(long amount) {
    return amount <= most;
  }

  /**
   * @param what names the file and the thing in it
   */
  public RecordingException refusal(String what, long amount) {
    return new RecordingException(
        "%s has %s %s, over the limit of %s for this heap. Allow more with, for example, JAVA_TOOL_OPTIONS=-Xmx4g."
            .formatted(what, amount, unit, most));
  }
}
