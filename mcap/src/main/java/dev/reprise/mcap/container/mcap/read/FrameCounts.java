package dev.reprise.mcap.container.mcap.read;

import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.mcap.McapRecord;
import java.util.Arrays;

/** Frames counted by channel id. */
final class FrameCounts {
  private long[] counts = new long[16];

  void add(int channelId, long frames) {
    if (channelId >= counts.length) {
      counts = Arrays.copyOf(counts, channelId * 2);
    }
    counts[channelId] += frames;
  }

  long of(int channelId) {
    return channelId < counts.length ? counts[channelId] : 0;
  }

  long total() {
    return Arrays.stream(counts).sum();
  }

  static FrameCounts declaredBy(McapRecord.Statistics statistics) {
    FrameCounts declared = new FrameCounts();
    statistics.channelMessageCounts().forEach(declared::add);
    return declared;
  }

  void requireAsDeclared(FrameCounts declared, Catalog catalog, FilePosition place) {
    for (int id = 0; id < Math.max(counts.length, declared.counts.length); id++) {
      if (of(id) != declared.of(id)) {
        throw place.damaged(
            "it declares %s messages on %s, but holds %s"
                .formatted(Long.toUnsignedString(declared.of(id)), catalog.describe(id), of(id)));
      }
    }
  }
}
