package dev.reprise.mcap.container.block;

/**
 * A block within a whole recording.
 *
 * @param index its place among the blocks of all parts
 */
record PlacedBlock(int index, int partIndex, int indexInPart, Block block) {
  /** Locators rise in file order, so they also break ties between equal times. */
  long locator(int row) {
    return (long) index << 32 | row;
  }

  static long blockIndexOf(long locator) {
    return locator >>> 32;
  }

  static long rowOf(long locator) {
    return locator & 0xFFFF_FFFFL;
  }
}
