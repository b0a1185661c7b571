package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.RecordingInfo;
import java.util.List;
import java.util.Optional;

/** One open file of a recording: all that a container has to provide. Safe for many threads. */
public interface Part extends AutoCloseable {
  /** Describes this file alone. */
  RecordingInfo info();

  /** For each of {@link #info}'s channels, the small number that stands for it in blocks. */
  default List<Integer> channelIds() {
    return info().channels().stream().map(Channel::index).toList();
  }

  /** In file order, up to any damage seen while opening. */
  List<? extends Block> blocks();

  /** Loads any blocks, checking only those. */
  BlockLoader loader();

  /**
   * For one pass that loads every block once, in any order. If that and {@link BlockLoader#finish}
   * succeed, the whole file is sound and held the frames that {@link #info} counts.
   */
  BlockLoader auditingLoader();

  default Optional<byte[]> attachment(String name) {
    return Optional.empty();
  }

  @Override
  void close();
}
