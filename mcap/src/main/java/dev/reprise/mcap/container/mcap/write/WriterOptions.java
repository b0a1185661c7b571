package dev.reprise.mcap.container.mcap.write;

import dev.reprise.mcap.container.mcap.Compression;

/**
 * @param chunkBytes a chunk closes once its records, before compression, reach this size
 */
public record WriterOptions(
    String profile, String library, Compression compression, int chunkBytes, int firstChannelId) {
  /** With channels numbered from 0, as in a graph's recording. */
  public WriterOptions(String profile, String library, Compression compression, int chunkBytes) {
    this(profile, library, compression, chunkBytes, 0);
  }

  public WriterOptions {
    if (chunkBytes <= 0) {
      throw new IllegalArgumentException("chunkBytes must be positive, not " + chunkBytes);
    }
  }
}
