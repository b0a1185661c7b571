package dev.reprise.engine.workspace.binding;

import dev.reprise.mcap.container.Frame;
import java.util.ArrayList;
import java.util.List;

/** Stops a tick that publishes without end before it fills the heap. */
public final class TickBudget {
  public static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 3;
  private static final int FRAME_OVERHEAD_BYTES = 200;

  private final List<Frame> frames = new ArrayList<>();
  private long bytes;

  /**
   * @throws IllegalStateException if the tick has published too much
   */
  public void add(Frame frame) {
    bytes += frame.data().byteSize() + FRAME_OVERHEAD_BYTES;
    if (bytes > MAX_BYTES) {
      throw new IllegalStateException(
          "one tick published "
              + frames.size()
              + " messages, which fills a third of the heap. Is publish() in an endless loop?");
    }
    frames.add(frame);
  }

  /** Returns the frames published in this fire, and starts a new count. */
  public List<Frame> take() {
    List<Frame> taken = List.copyOf(frames);
    frames.clear();
    bytes = 0;
    return taken;
  }
}
