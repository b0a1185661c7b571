package dev.reprise.engine.runtime.scheduler;

import dev.reprise.mcap.container.Frame;

/**
 * A frame on its way to a node.
 *
 * @param position its place in its topic, from 0, by which the read log names it
 * @param fresh false where an earlier fire was given it too
 */
public record Delivery(Frame frame, long position, boolean fresh) {
  public Delivery(Frame frame, long position) {
    this(frame, position, true);
  }

  public long timeNs() {
    return frame.logTimeNs();
  }
}
