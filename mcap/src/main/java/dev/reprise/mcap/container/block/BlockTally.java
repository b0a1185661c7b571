package dev.reprise.mcap.container.block;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the frames of one block by channel id, and keeps their range of log times. */
public final class BlockTally implements Block {
  private final Map<Integer, Long> countsById = new TreeMap<>();
  private long startNs = -1;
  private long endNs;

  public static BlockTally of(FrameTable table) {
    BlockTally tally = new BlockTally();
    for (int row = 0; row < table.size(); row++) {
      tally.add(table.channelId(row), 1, table.logTimeNs(row));
    }
    return tally;
  }

  public void add(int channelId, long frames, long logTimeNs) {
    if (frames > 0) {
      countsById.merge(channelId, frames, Long::sum);
      include(logTimeNs);
    }
  }

  /** Widens the range of times. */
  public void include(long logTimeNs) {
    startNs = Long.compareUnsigned(logTimeNs, startNs) < 0 ? logTimeNs : startNs;
    endNs = Long.compareUnsigned(logTimeNs, endNs) > 0 ? logTimeNs : endNs;
  }

  public long count(int channelId) {
    return countsById.getOrDefault(channelId, 0L);
  }

  public long total() {
    return countsById.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Whether the other tally has the same counts, and no time outside this one's range. */
  public boolean describes(BlockTally other) {
    return countsById.equals(other.countsById)
        && Long.compareUnsigned(other.startNs, startNs) >= 0
        && Long.compareUnsigned(other.endNs, endNs) <= 0;
  }

  public static BlockTally sum(List<BlockTally> tallies) {
    BlockTally sum = new BlockTally();
    for (BlockTally tally : tallies) {
      tally.countsById.forEach(
          (channelId, frames) -> {
            sum.add(channelId, frames, tally.startNs);
            sum.include(tally.endNs);
          });
    }
    return sum;
  }

  @Override
  public long startNs() {
    return countsById.isEmpty() ? 0 : startNs;
  }

  @Override
  public long endNs() {
    return endNs;
  }

  @Override
  public boolean mayHold(BitSet channelIds) {
    return countsById.keySet().stream().anyMatch(channelIds::get);
  }
}
