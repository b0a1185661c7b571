package dev.reprise.node;

/**
 * A step of a robot's computation. It has a public constructor that takes a {@link Setup}, where it
 * declares its ports and its trigger:
 *
 * <pre>{@code
 * public class Brake implements Node {
 *   private final Input<Range> range;
 *   private final Output<Bool> stop;
 *
 *   public Brake(Setup node) {
 *     range = node.input("range", Range.class);
 *     stop = node.output("stop", Bool.class);
 *     node.trigger(Trigger.on(range));
 *   }
 *
 *   public void tick(Tick tick) {
 *     stop.publish(Bool.builder().data(range.get().range() < 0.5));
 *   }
 * }
 * }</pre>
 *
 * <p>A run replays exactly when the outputs depend only on the inputs, the parameters, the {@link
 * Tick} and the node's own fields. A node that is {@link AutoCloseable} is closed when the run
 * ends.
 */
public interface Node {
  /**
   * Called once for each fire, always on the same thread.
   *
   * @throws Exception to fail the run; nothing published in this tick goes out
   */
  void tick(Tick tick) throws Exception;
}
