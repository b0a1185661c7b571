package dev.reprise.mcap.container.rosbag;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.block.BlockLoader;
import dev.reprise.mcap.container.block.BlockTally;
import dev.reprise.mcap.container.block.FrameTable;
import dev.reprise.mcap.container.block.Part;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;

/** One open ROS 1 bag. */
public final class Ros1Bag implements Part {
  private static final String VERSION_LINE = "#ROSBAG V2.0\n";
  private static final int INDEX_ENTRY_BYTES = 12;

  private final InputFile file;
  private final BagContents contents;
  private final RecordingInfo info;

  private Ros1Bag(InputFile file, BagContents contents) {
    this.file = file;
    this.contents = contents;
    List<Channel> channels = contents.connections.channels();
    BlockTally all = BlockTally.sum(blocks());
    info =
        new RecordingInfo(
            "ROS 1 bag",
            List.of(file.path()),
            file.sizeBytes(),
            "ros1",
            "",
            Collections.unmodifiableSet(contents.compressions),
            channels,
            channels.stream().map(channel -> all.count(channel.index())).toList(),
            all.startNs(),
            all.endNs(),
            List.of(),
            List.of(),
            List.of(),
            contents.damage);
  }

  /**
   * Takes over a file that starts as a bag does. Damage after its header is described, not thrown.
   */
  public static Ros1Bag open(InputFile file) {
    requireVersion(file);
    try (NativeBuffer buffer = new NativeBuffer()) {
      int offset = VERSION_LINE.length();
      BagRecord bagHeader =
          BagRecord.at(BagRecord.in(file, buffer), offset, file.at(offset))
              .require(BagRecord.BAG_HEADER);
      String encryptor =
          bagHeader.header().has("encryptor") ? bagHeader.header().text("encryptor") : "";
      if (!encryptor.isEmpty() && !encryptor.equals("rosbag/NoEncryptor")) {
        throw new RecordingException(
            "%s is a ROS 1 bag encrypted with %.60s, which cannot be read. Run \"rosbag decrypt\" on it."
                .formatted(file.path(), encryptor));
      }
      return new Ros1Bag(file, BagContents.of(file, bagHeader));
    }
  }

  private static void requireVersion(InputFile file) {
    if (file.sizeBytes() < VERSION_LINE.length()) {
      throw file.at(file.sizeBytes()).cut("it ends within its first line");
    }
    String line = new String(file.bytes(0, VERSION_LINE.length()), StandardCharsets.ISO_8859_1);
    if (line.equals(VERSION_LINE.replace('\n', '\r'))) {
      throw new RecordingException(
          file.path()
              + " is a ROS 1 bag that was converted as text, which changed its line ends. Copy it"
              + " again as binary; for Git, add \"*.bag binary\" to .gitattributes.");
    }
    if (!line.equals(VERSION_LINE)) {
      throw new RecordingException(
          "%s is a ROS 1 bag that starts with \"%s\", and only version 2.0 can be read. Convert it with \"rosbag fix\"."
              .formatted(file.path(), line.replaceAll("[^ -~]", "")));
    }
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public List<BlockTally> blocks() {
    return contents.chunks.stream().map(BagContents.Chunk::tally).toList();
  }

  @Override
  public BlockLoader loader() {
    return this::load;
  }

  @Override
  public BlockLoader auditingLoader() {
    return (blockIndex, into, scratch) -> {
      BagRecord chunk = load(blockIndex, into, scratch);
      if (contents.damage == null) {
        requireIndexData(chunk, contents.startOffset(blockIndex + 1), into);
      }
    };
  }

  private BagRecord load(int blockIndex, FrameTable into, NativeBuffer scratch) {
    BagContents.Chunk listed = contents.chunks.get(blockIndex);
    FilePosition place = file.at(listed.fileOffset());
    BagRecord chunk = BagRecord.at(BagRecord.in(file, scratch), listed.fileOffset(), place);
    Connections connections = contents.connections;
    if (listed.salvaged()) {
      contents.tabulateUnfinished(file, chunk, connections::check, into);
    } else {
      BagChunks.tabulate(
          BagChunks.unpack(chunk, into.buffer()), place, connections, connections::check, into);
    }
    if (!listed.tally().describes(BlockTally.of(into))) {
      throw place.damaged(
          "the index declares %s messages for the chunk, which differ in number, topic or time from the %s it holds"
              .formatted(listed.tally().total(), into.size()));
    }
    return chunk;
  }

  /**
   * Up to the next chunk there must be only the chunk's own index records, so that no unlisted
   * chunk hides there. They repeat the time of every message, in any order.
   */
  private void requireIndexData(BagRecord chunk, long endOffset, FrameTable frames) {
    BlockTally indexed = new BlockTally();
    long timeBalanceNs = 0;
    long offset = chunk.endOffset();
    while (offset < endOffset) {
      BagRecord index =
          BagRecord.at(chunk.source(), offset, file.at(offset)).require(BagRecord.INDEX_DATA);
      int channelIndex =
          contents.connections.channel(index.header().u32("conn"), index.place()).index();
      MemorySegment entries = index.entries(INDEX_ENTRY_BYTES);
      for (long entry = 0; entry < entries.byteSize(); entry += INDEX_ENTRY_BYTES) {
        long timeNs = BagFields.timeNs(entries, entry);
        indexed.add(channelIndex, 1, timeNs);
        timeBalanceNs += timeNs;
      }
      offset = index.endOffset();
    }
    for (int row = 0; row < frames.size(); row++) {
      timeBalanceNs -= frames.logTimeNs(row);
    }
    if (offset != endOffset || timeBalanceNs != 0 || !indexed.describes(BlockTally.of(frames))) {
      throw chunk.place().damaged("the index records after the chunk do not match its messages");
    }
  }

  @Override
  public void close() {
    file.close();
  }
}
