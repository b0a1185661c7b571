package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.block.Block;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A chunk record, or a run of records outside any chunk.
 *
 * @param channelIds those it holds frames of; null where the index does not say
 */
record StoredBlock(
    long fileOffset,
    long endOffset,
    boolean isChunk,
    long startNs,
    long endNs,
    @Nullable BitSet channelIds)
    implements Block {
  @Override
  public boolean mayHold(BitSet wantedIds) {
    return channelIds == null || channelIds.intersects(wantedIds);
  }

  boolean admits(int channelId, long logTimeNs) {
    return Long.compareUnsigned(logTimeNs, startNs) >= 0
        && Long.compareUnsigned(logTimeNs, endNs) <= 0
        && (channelIds == null || channelIds.get(channelId));
  }
}
