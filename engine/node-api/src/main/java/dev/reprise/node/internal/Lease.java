package dev.reprise.node.internal;

/**
 * How long a view may be read. Late reads fail every time, so that no node comes to rely on them
 * and the engine stays free to reuse a frame's memory.
 */
public final class Lease {
  /** For messages that a node built or copied. It is never ended. */
  static final Lease FOREVER = new Lease();

  private boolean ended;

  public void end() {
    ended = true;
  }

  void check() {
    if (ended) {
      throw new IllegalStateException(
          "this message is from an earlier tick; to keep an input or a part of it, call copy() on"
              + " it");
    }
  }
}
