package dev.reprise.node;

/** Where a node declares itself. Declaring is possible only while its constructor runs. */
public interface Setup {
  /** This node's id in the graph. One node type can appear under several. */
  String id();

  /** An input, which the graph connects to a source by this name. */
  <M extends Message> Input<M> input(String name, Class<M> type);

  /** An output, which the graph lists by this name. */
  <M extends Message> Output<M> output(String name, Class<M> type);

  /** When the node fires. Every node calls this once. */
  void trigger(Trigger trigger);

  /** The node's {@code params} from the graph. */
  Params params();

  /** The same source as {@link Tick#random()}, for drawing a starting state. */
  RandomSource random();
}
