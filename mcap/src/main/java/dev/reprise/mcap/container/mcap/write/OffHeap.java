package dev.reprise.mcap.container.mcap.write;

import net.openhft.chronicle.bytes.Bytes;

/**
 * Growing native buffers. Get every {@link Bytes} here, so that Chronicle is set up before it
 * loads.
 */
public final class OffHeap {
  static {
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
    // Otherwise Chronicle loads any system.properties in the working folder or its parent.
    System.setProperty("system.properties", "reprise-chronicle.properties");
  }

  private OffHeap() {}

  /** For any one thread at a time. The caller frees it with {@link Bytes#releaseLast()}. */
  public static Bytes<?> elastic(long initialBytes) {
    Bytes<?> bytes = Bytes.allocateElasticDirect(initialBytes);
    bytes.singleThreadedCheckDisabled(true);
    return bytes;
  }
}
