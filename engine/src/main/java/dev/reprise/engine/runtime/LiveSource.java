package dev.reprise.engine.runtime;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.function.Consumer;

/** Where a live graph's outside inputs come from. */
public interface LiveSource extends AutoCloseable {
  /**
   * Warns the source that its server may be one of the graph's own processes, and still starting.
   */
  default void expectLateStart() {}

  /** The channels that it has for these topics, with indexes from 0. */
  List<Channel> channels(List<String> outsideTopics);

  /**
   * Gives frames from a thread of its own. The sink waits while the graph is far behind, and the
   * frames get their step's clock.
   */
  void start(Consumer<Frame> sink);

  @Override
  void close();
}
