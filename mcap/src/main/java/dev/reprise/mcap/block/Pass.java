package dev.reprise.mcap.block;

import dev.reprise.mcap.io.DamageException;
import dev.reprise.mcap.io.NativeBuffer;
import dev.reprise.mcap.recording.Channel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one cursor reads, whatever its order: which blocks, which channels, with which checks. */
final class Pass implements AutoCloseable {
  private final List<BlockLoader> loaders;
  private final List<PlacedBlock> blocks;
  private final List<@Nullable Channel[]> wantedByPartAndId;
  private final @Nullable String damage;
  private final NativeBuffer scratch = new NativeBuffer();

  Pass(
      List<BlockLoader> loaders,
      List<PlacedBlock> blocks,
      List<@Nullable Channel[]> wantedByPartAndId,
      @Nullable String damage) {
    this.loaders = loaders;
    this.blocks = blocks;
    this.wantedByPartAndId = wantedByPartAndId;
    this.damage = damage;
  }

  /** In file order. */
  List<PlacedBlock> blocks() {
    return blocks;
  }

  /** By channel id; null for a channel that is left out. */
  @Nullable Channel[] wanted(PlacedBlock block) {
    return wantedByPartAndId.get(block.partIndex());
  }

  void load(PlacedBlock block, FrameTable into) {
    loaders.get(block.partIndex()).load(block.indexInPart(), into, scratch);
  }

  void finish() {
    if (damage != null) {
      throw new DamageException(damage);
    }
    loaders.forEach(loader -> loader.finish(scratch));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
