package dev.reprise.engine.recording.delivery;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one thread did from the return of one wait to its next. Step 0 holds what threads did before
 * their first, and each output of a thread that never waits has a step of its own.
 *
 * @param wallNs the system clock as it began
 * @param event the index, among the events of our own log, of the one that began it
 */
public record Step(
    long number, int thread, long timeNs, long wallNs, long event, List<Item> items) {
  /** The messages that go one way through an entity. */
  public record Lane(
      Entity entity, boolean isOutput, String topic, String encoding, @Nullable Schema schema) {}

  /**
   * @param data reads the message from the log's file
   * @param event the index of its take, fire or output among the events of our own log
   */
  public record Item(Lane lane, Function<Recording, byte[]> data, long event) {}

  public static String threadName(int thread) {
    return thread == Event.NONE ? "other threads" : "thread " + thread;
  }

  /** What its latest callback was for. */
  public Optional<Entity> lastTaken() {
    return items.reversed().stream()
        .map(Item::lane)
        .filter(lane -> !lane.isOutput())
        .map(Lane::entity)
        .findFirst();
  }
}
