package dev.reprise.mcap.container.io;

/** The sizes past which input is refused. */
public final class Limits {
  /** For one record, and for one chunk once decompressed. */
  public static final long RECORD_BYTES = 1L << 30;

  public static final int YAML_BYTES = 4 << 20;

  private Limits() {}
}
