package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one cursor reads, in any order: which blocks, which channels, and with which checks. */
final class ReadPlan implements AutoCloseable {
  private static final int READ_AHEAD_FROM = 3;

  private final List<BlockLoader> loaders;
  private final List<PlacedBlock> blocks;
  private final List<@Nullable Channel[]> wantedByPartAndId;
  private final @Nullable String damage;
  private final NativeBuffer scratch = new NativeBuffer();
  private List<PlacedBlock> order;
  private @Nullable ReadAhead ahead;
  private int loads;

  ReadPlan(
      List<BlockLoader> loaders,
      List<PlacedBlock> blocks,
      List<@Nullable Channel[]> wantedByPartAndId,
      @Nullable String damage) {
    this.loaders = loaders;
    this.blocks = blocks;
    order = blocks;
    this.wantedByPartAndId = wantedByPartAndId;
    this.damage = damage;
  }

  /** In file order. */
  List<PlacedBlock> blocks() {
    return blocks;
  }

  /** Finds the channel for an id in a block; null if it is not wanted. */
  @Nullable Channel[] wanted(PlacedBlock block) {
    return wantedByPartAndId.get(block.partIndex());
  }

  /** The order in which blocks will be loaded, if it is not the file's. */
  void expect(List<PlacedBlock> loadOrder) {
    order = loadOrder;
  }

  /**
   * Many cursors are opened for a first frame only, so reading ahead starts once a few blocks were
   * wanted.
   */
  void load(PlacedBlock block, FrameTable into) {
    if (++loads == READ_AHEAD_FROM && order.size() > 2 * READ_AHEAD_FROM) {
      ahead = new ReadAhead(order.subList(order.indexOf(block), order.size()), this::loadNow);
    }
    into.trim();
    if (ahead == null) {
      loadNow(block, into);
    } else {
      ahead.take(block, into);
    }
  }

  private void loadNow(PlacedBlock block, FrameTable into) {
    loaders.get(block.partIndex()).load(block.indexInPart(), into, scratch);
    scratch.trim();
  }

  void finish() {
    if (damage != null) {
      throw new DamageException(damage);
    }
    loaders.forEach(loader -> loader.finish(scratch));
  }

  @Override
  public void close() {
    if (ahead != null) {
      ahead.close();
    }
    scratch.close();
  }
}
