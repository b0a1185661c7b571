package dev.reprise.mcap.container.mcap;

/** The format's constants. */
public final class Mcap {
  /** {@code \x89MCAP0\r\n} as a little-endian number. It starts and ends every file. */
  public static final long MAGIC = 0x0A0D_3050_4143_4D89L;

  public static final int MAGIC_BYTES = 8;

  /** The opcode and content length that start every record. */
  public static final int PREFIX_BYTES = 9;

  /** A message's channel id, sequence and two times. */
  public static final int MESSAGE_FIELD_BYTES = 22;

  public static final int FOOTER_CONTENT_BYTES = 20;
  public static final int MAX_ID = 0xFFFF;

  public static final int HEADER = 0x01;
  public static final int FOOTER = 0x02;
  public static final int SCHEMA = 0x03;
  public static final int CHANNEL = 0x04;
  public static final int MESSAGE = 0x05;
  public static final int CHUNK = 0x06;
  public static final int MESSAGE_INDEX = 0x07;
  public static final int CHUNK_INDEX = 0x08;
  public static final int ATTACHMENT = 0x09;
  public static final int ATTACHMENT_INDEX = 0x0A;
  public static final int STATISTICS = 0x0B;
  public static final int METADATA = 0x0C;
  public static final int METADATA_INDEX = 0x0D;
  public static final int SUMMARY_OFFSET = 0x0E;
  public static final int DATA_END = 0x0F;

  private Mcap() {}

  /** Whether the opcode belongs to an extension or a later version, and so is skipped. */
  public static boolean isUnknown(int opcode) {
    return opcode > DATA_END;
  }
}
