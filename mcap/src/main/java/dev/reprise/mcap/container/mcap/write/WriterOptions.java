package dev.reprise.mcap.container.mcap.write;

import dev.reprise.mcap.container.mcap.Compression;

/**
 * @param chunkBytes a chunk closes once its records, before compression, reach this size
 */
public record WriterOptions(
    String profile, String library, Compression compression, int chunkBytes) {
  public WriterOptions {
    if (chunkBytes <= 0) {
      throw new IllegalArgumentException("chunkBytes must be positive, not " + chunkBytes);
    }
  }
}
