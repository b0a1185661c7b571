package dev.reprise.engine.runtime.scheduler;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * A node from construction to closing, in whatever language it is written. Only the stepping thread
 * calls it.
 */
public interface HostedNode extends NodeBody {
  @Nullable NodeFailure construct();

  Declaration declaration();

  void connectInput(String name, Channel channel, Decoding decoding);

  void connectOutput(String name, Channel channel, Encoder encoder);

  /** Starts the node's signal source, if it has one. */
  void startSignalSource(Runnable signal);

  /** A node that fails to save its state has none in the result, and the run goes on. */
  Checkpoint.Body save();

  /** Whether the node can restore a saved state. */
  boolean canRestore();

  /** Its random numbers and sequences are restored even where its own state is not. */
  @Nullable NodeFailure restore(Checkpoint.Body saved);

  @Nullable NodeFailure close();
}
