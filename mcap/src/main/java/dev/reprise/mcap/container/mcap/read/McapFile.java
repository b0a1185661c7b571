package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.block.Block;
import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.StoredAttachment;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** One open MCAP file. */
public final class McapFile implements Part {
  private final InputFile file;
  private final FileContents contents;
  private final List<Integer> channelIds;
  private final RecordingInfo info;

  private McapFile(InputFile file, FileContents contents) {
    this.file = file;
    this.contents = contents;
    channelIds = contents.catalog.channelIds();
    boolean hasFrames = contents.frameCounts.total() > 0;
    info =
        new RecordingInfo(
            "MCAP",
            List.of(file.path()),
            file.sizeBytes(),
            contents.header.profile(),
            contents.header.library(),
            Collections.unmodifiableSet(contents.compressions),
            contents.catalog.channels(),
            channelIds.stream().map(contents.frameCounts::of).toList(),
            hasFrames ? contents.startNs : 0,
            hasFrames ? contents.endNs : 0,
            contents.attachmentsByOffset.values().stream()
                .map(StoredAttachment::attachment)
                .toList(),
            List.copyOf(contents.metadataByOffset.values()),
            List.of(),
            contents.damage);
  }

  /** Takes over a file that starts with the MCAP magic. Damage is described, not thrown. */
  public static McapFile open(InputFile file) {
    try (NativeBuffer buffer = new NativeBuffer()) {
      return new McapFile(file, survey(file, buffer));
    }
  }

  private static FileContents survey(InputFile file, NativeBuffer buffer) {
    Optional<Summary> found;
    try {
      found = Summary.read(file, buffer);
    } catch (DamageException e) {
      return scanWithoutSummary(file, buffer, _ -> e);
    }
    if (found.isEmpty()) {
      return scanWithoutSummary(
          file,
          buffer,
          dataEndOffset ->
              file.at(file.sizeBytes())
                  .cut(
                      "its data ends at byte %s, but the file does not end with a footer"
                          .formatted(dataEndOffset)));
    }
    Summary summary = found.get();
    return IndexReader.open(file, summary, buffer)
        .orElseGet(() -> FullScan.open(file, summary, buffer));
  }

  /**
   * @param tailDamage what to report, given where the data ends, if the data itself is sound
   */
  private static FileContents scanWithoutSummary(
      InputFile file, NativeBuffer buffer, LongFunction<DamageException> tailDamage) {
    FileContents contents = FullScan.open(file, null, buffer);
    if (contents.damage == null) {
      contents.damage = tailDamage.apply(contents.dataEndOffset).getMessage();
    }
    return contents;
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public List<Integer> channelIds() {
    return channelIds;
  }

  @Override
  public List<? extends Block> blocks() {
    return Collections.unmodifiableList(contents.blocks);
  }

  @Override
  public BlockLoader loader() {
    return new BlockReader(file, contents);
  }

  @Override
  public BlockLoader auditingLoader() {
    return new Audit(file, contents);
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return contents.attachmentsByOffset.values().stream()
        .filter(stored -> stored.attachment().name().equals(name))
        .reduce((_, later) -> later)
        .map(stored -> stored.read(file));
  }

  @Override
  public void close() {
    file.close();
  }
}
