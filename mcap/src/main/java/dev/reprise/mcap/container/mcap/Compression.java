package dev.reprise.mcap.container.mcap;

import java.util.Arrays;
import java.util.Optional;

/** How a chunk's records are stored. */
public enum Compression {
  NONE(""),
  ZSTD("zstd"),
  LZ4("lz4");

  private final String storedName;

  Compression(String storedName) {
    this.storedName = storedName;
  }

  /** As a chunk spells it. */
  public String storedName() {
    return storedName;
  }

  static Optional<Compression> named(String storedName) {
    return Arrays.stream(values()).filter(value -> value.storedName.equals(storedName)).findFirst();
  }
}
