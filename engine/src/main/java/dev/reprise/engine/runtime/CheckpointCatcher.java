package dev.reprise.engine.runtime;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets the state of a run before one of its steps. */
public final class CheckpointCatcher implements RunListener {
  private final long step;
  private List<Channel> channels = List.of();
  private @Nullable Checkpoint caught;

  public CheckpointCatcher(long step) {
    this.step = step;
  }

  /** What the run's plan must say. */
  public RunPlan.Cadence cadence() {
    return new RunPlan.Cadence(0, 0, step);
  }

  /** Call it once the run has started, and before its first frame is read. */
  public void follow(GraphProcess run) {
    channels = run.channels();
    run.listen(this);
  }

  /**
   * Empty if the run did not get that far.
   *
   * @param stored the channels of the recording that will hold it, by which its messages are
   *     numbered
   */
  public Optional<Checkpoint> caught(List<Channel> stored) {
    return Optional.ofNullable(caught)
        .map(checkpoint -> checkpoint.withChannels(index -> indexIn(stored, index)));
  }

  /** A topic's channels come in the same order in a recording and in its replay. */
  private int indexIn(List<Channel> stored, int index) {
    String topic = channels.get(index).topic();
    return stored.stream()
        .filter(channel -> channel.topic().equals(topic))
        .skip(channels.stream().limit(index).filter(each -> each.topic().equals(topic)).count())
        .mapToInt(Channel::index)
        .findFirst()
        .orElse(-1);
  }

  @Override
  public void checkpoint(Checkpoint checkpoint) {
    caught = checkpoint.step() == step ? checkpoint : caught;
  }

  @Override
  public void frame(Frame frame) {}

  @Override
  public void close() {}
}
