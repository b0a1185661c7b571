package dev.reprise.node;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * A node that can be resumed in the middle of a run, as a Flashback capture or an attached
 * recording needs. Its parameters, ports, waiting messages and random numbers are taken care of;
 * these two methods are for its own fields. A node with none implements both as empty.
 *
 * <p>Stored recordings keep what an older {@link #save} wrote, so write a version first if the
 * fields may change.
 */
public interface Stateful {
  /**
   * Called between steps, every few seconds. It must change nothing, and may write up to 64 MiB.
   */
  void save(DataOutput out) throws IOException;

  /** Called once, after the constructor and before any tick. It must read all that was saved. */
  void restore(DataInput in) throws IOException;
}
