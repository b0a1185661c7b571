package dev.reprise.engine.recording.delivery;

/** The two policies of which a subscription can ask more than a publisher offers. */
public record Qos(boolean reliable, boolean transientLocal) {
  /** The least that any publisher offers. */
  public static final Qos LEAST = new Qos(false, false);

  /** From a log's {@code reliable, volatile, depth 10}. */
  static Qos parse(String stored) {
    return new Qos(stored.startsWith("reliable"), stored.contains("transient local"));
  }

  public static Qos ofBits(long bits) {
    return new Qos((bits & 1) != 0, (bits & 2) != 0);
  }

  public long bits() {
    return (reliable ? 1 : 0) | (transientLocal ? 2 : 0);
  }

  /** What both offer. */
  public Qos and(Qos other) {
    return ofBits(bits() & other.bits());
  }

  public Qos or(Qos other) {
    return ofBits(bits() | other.bits());
  }
}
