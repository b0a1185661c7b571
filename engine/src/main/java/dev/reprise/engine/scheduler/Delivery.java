package dev.reprise.engine.scheduler;

import dev.reprise.mcap.recording.Frame;

/**
 * A frame on its way to a node.
 *
 * @param position its place in its topic, from 0, by which the read log names it
 */
public record Delivery(Frame frame, long position) {
  public long timeNs() {
    return frame.logTimeNs();
  }
}
