package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.io.NativeBuffer;

/** Reads the blocks of one {@link Part}. */
public interface BlockLoader {
  /**
   * Replaces the content of {@code into}, giving the same frames in the same order every time.
   *
   * @param scratch free to use until the call returns
   */
  void load(int blockIndex, FrameTable into, NativeBuffer scratch);

  /** Called after the last block, to check whatever remains. */
  default void finish(NativeBuffer scratch) {}
}
