package dev.reprise.mcap.container.block;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One or more parts, read as one recording. */
public final class BlockRecording implements Recording {
  private static final long MERGE_BUDGET_BYTES = 32 << 20;

  private final Path path;
  private final List<Part> parts;
  private final long mergeBudgetBytes;
  private final ChannelMerge channels;
  private final RecordingInfo info;
  private final List<PlacedBlock> blocks = new ArrayList<>();

  // The block of the last frameAt, since a caller usually asks for its neighbours next.
  private final FrameTable lookupTable = new FrameTable();
  private final NativeBuffer lookupScratch = new NativeBuffer();
  private int lookupBlockIndex = -1;
  private boolean closed;

  /** Takes ownership of the parts, of which there must be at least one. */
  public BlockRecording(RecordingExtras bundle, List<Part> parts) {
    this(bundle, parts, MERGE_BUDGET_BYTES);
  }

  BlockRecording(RecordingExtras bundle, List<Part> parts, long mergeBudgetBytes) {
    this.parts = List.copyOf(parts);
    this.mergeBudgetBytes = mergeBudgetBytes;
    path = bundle.path();
    channels = new ChannelMerge(parts);
    info = bundle.describe(parts, channels);
    for (int partIndex = 0; partIndex < parts.size(); partIndex++) {
      int indexInPart = 0;
      for (Block block : parts.get(partIndex).blocks()) {
        blocks.add(new PlacedBlock(blocks.size(), partIndex, indexInPart++, block));
      }
    }
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public FrameCursor readAll(FrameOrder order) {
    return cursor(order, Part::auditingLoader, blocks, _ -> true);
  }

  @Override
  public FrameCursor read(FrameOrder order, Predicate<Channel> wanted) {
    List<BitSet> idsByPart =
        IntStream.range(0, parts.size())
            .mapToObj(partIndex -> wantedIds(partIndex, wanted))
            .toList();
    List<PlacedBlock> needed =
        blocks.stream()
            .filter(placed -> placed.block().mayHold(idsByPart.get(placed.partIndex())))
            .toList();
    return cursor(order, Part::loader, needed, wanted);
  }

  private BitSet wantedIds(int partIndex, Predicate<Channel> wanted) {
    BitSet ids = new BitSet();
    channels.byId(partIndex).forEach((id, channel) -> ids.set(id, wanted.test(channel)));
    return ids;
  }

  private FrameCursor cursor(
      FrameOrder order,
      Function<Part, BlockLoader> loader,
      List<PlacedBlock> needed,
      Predicate<Channel> wanted) {
    List<@Nullable Channel[]> wantedByPartAndId = new ArrayList<>();
    for (int partIndex = 0; partIndex < parts.size(); partIndex++) {
      Map<Integer, Channel> byId = channels.byId(partIndex);
      @Nullable Channel[] table =
          new Channel[byId.isEmpty() ? 0 : Collections.max(byId.keySet()) + 1];
      wantedIds(partIndex, wanted).stream().forEach(id -> table[id] = byId.get(id));
      wantedByPartAndId.add(table);
    }
    ReadPlan pass =
        new ReadPlan(parts.stream().map(loader).toList(), needed, wantedByPartAndId, info.damage());
    return switch (order) {
      case FILE -> new FileOrderCursor(pass);
      case LOG_TIME -> new LogTimeCursor(pass, mergeBudgetBytes);
    };
  }

  @Override
  public synchronized Frame frameAt(long locator) {
    if (closed) {
      throw new RecordingException(path + " was closed while it was being read.");
    }
    if (PlacedBlock.blockIndexOf(locator) < blocks.size()) {
      PlacedBlock block = blocks.get((int) PlacedBlock.blockIndexOf(locator));
      if (lookupBlockIndex != block.index()) {
        lookupBlockIndex = -1;
        lookupTable.trim();
        parts.get(block.partIndex()).loader().load(block.indexInPart(), lookupTable, lookupScratch);
        lookupScratch.trim();
        lookupBlockIndex = block.index();
      }
      if (PlacedBlock.rowOf(locator) < lookupTable.size()) {
        int row = (int) PlacedBlock.rowOf(locator);
        Channel channel =
            requireNonNull(channels.byId(block.partIndex()).get(lookupTable.channelId(row)));
        return lookupTable.frame(row, channel, locator).copy();
      }
    }
    throw new RecordingException(path + " has no frame with the locator " + locator + ".");
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return parts.reversed().stream().flatMap(part -> part.attachment(name).stream()).findFirst();
  }

  @Override
  public synchronized void close() {
    closed = true;
    lookupTable.close();
    lookupScratch.close();
    parts.forEach(Part::close);
  }
}
