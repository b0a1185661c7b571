package dev.reprise.mcap.container.block;

import java.util.BitSet;

/** Frames that are stored together and loaded at once. Their log times lie within its range. */
public interface Block {
  long startNs();

  long endNs();

  /** False only when it surely holds no frame of these channel ids. */
  boolean mayHold(BitSet channelIds);
}
