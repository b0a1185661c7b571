package dev.reprise.mcap.schema;

import java.util.Locale;

/** The fixed-size values that every encoding shares. */
public enum Primitive {
  BOOL(1),
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT32(4),
  FLOAT64(8);

  private final int sizeBytes;

  Primitive(int sizeBytes) {
    this.sizeBytes = sizeBytes;
  }

  public int sizeBytes() {
    return sizeBytes;
  }

  public boolean isFloat() {
    return this == FLOAT32 || this == FLOAT64;
  }

  public boolean isInteger() {
    return this != BOOL && !isFloat();
  }

  /** Whether this integer type has the value. Any long is some uint64's bits. */
  public boolean holds(long value) {
    return switch (this) {
      case INT8 -> value == (byte) value;
      case INT16 -> value == (short) value;
      case INT32 -> value == (int) value;
      case UINT8, UINT16, UINT32 -> value >>> (sizeBytes * Byte.SIZE) == 0;
      case INT64, UINT64 -> true;
      case BOOL, FLOAT32, FLOAT64 -> false;
    };
  }

  /** As in a .msg file: {@code uint8}, {@code float64}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
