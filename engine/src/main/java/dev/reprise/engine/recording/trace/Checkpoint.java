package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A graph between two steps. It is stored as {@link #ATTACHMENT}, so component names are format.
 *
 * @param step the one that comes next
 * @param clockNs that of the step before
 * @param published how many frames each topic has had
 * @param nodes by id
 */
public record Checkpoint(
    int formatVersion,
    long step,
    long clockNs,
    Map<String, Long> published,
    Map<String, Node> nodes)
    implements Serializable {
  public static final String ATTACHMENT = "__reprise/checkpoint.json";
  public static final int FORMAT_VERSION = 1;
  public static final int MAX_STATE_BYTES = 64 << 20;

  /**
   * @param inputs by name
   */
  public record Node(Timing timing, Map<String, Input> inputs, Body body) implements Serializable {}

  /**
   * @param intervalNs the period that the deadline was set by
   */
  public record Timing(long intervalNs, long deadlineNs, long throttledUntilNs, boolean signalled)
      implements Serializable {}

  /**
   * @param current what the node was last given, if anything; like {@code lastAccepted}, a list of
   *     at most one
   */
  public record Input(
      String topic, List<Message> waiting, List<Message> current, List<Message> lastAccepted)
      implements Serializable {}

  /**
   * @param channel its index among the run's
   */
  public record Message(int channel, long position, long timeNs, byte[] data)
      implements Serializable {}

  /**
   * @param sequences the next of each output
   * @param saved whether the node gave its own state
   */
  public record Body(long randomState, Map<String, Long> sequences, boolean saved, byte[] state)
      implements Serializable {}

  public static boolean isIn(RecordingInfo info) {
    return info.hasAttachment(ATTACHMENT);
  }

  /** Empty for a recording that starts at step 0. */
  public static Optional<Checkpoint> read(Recording recording) {
    return JsonAttachments.read(
        recording,
        ATTACHMENT,
        Checkpoint.class,
        tree -> {
          if (tree.path("format_version").asInt() > FORMAT_VERSION) {
            throw JsonAttachments.refused(
                recording,
                ATTACHMENT,
                "is of a later format than this Reprise reads. Update Reprise");
          }
        });
  }

  /**
   * A frame's index in a recording that starts at this checkpoint. Earlier frames count down from
   * -2, since -1 means no frame.
   */
  public long place(String topic, long position) {
    long before = published.getOrDefault(topic, 0L);
    return before == 0 || position >= before ? position - before : position - before - 1;
  }

  /** The same state, for a recording whose channels have other indexes. */
  public Checkpoint withChannels(IntUnaryOperator newIndex) {
    UnaryOperator<List<Message>> moved =
        messages ->
            messages.stream()
                .map(
                    old ->
                        new Message(
                            newIndex.applyAsInt(old.channel()),
                            old.position(),
                            old.timeNs(),
                            old.data()))
                .toList();
    Map<String, Node> renumbered = new LinkedHashMap<>();
    nodes.forEach(
        (id, node) -> {
          Map<String, Input> inputs = new LinkedHashMap<>(node.inputs());
          inputs.replaceAll(
              (_, input) ->
                  new Input(
                      input.topic(),
                      moved.apply(input.waiting()),
                      moved.apply(input.current()),
                      moved.apply(input.lastAccepted())));
          renumbered.put(id, new Node(node.timing(), inputs, node.body()));
        });
    return new Checkpoint(formatVersion, step, clockNs, published, renumbered);
  }

  public long sizeBytes() {
    return nodes.values().stream()
        .mapToLong(
            node ->
                node.body().state().length
                    + node.inputs().values().stream()
                        .flatMap(
                            input ->
                                Stream.concat(input.waiting().stream(), input.current().stream()))
                        .mapToLong(message -> message.data().length)
                        .sum())
        .sum();
  }

  /** Whether the node gave a state of its own. */
  public boolean hasStateOf(String nodeId) {
    Node node = nodes.get(nodeId);
    return node != null && node.body().saved();
  }

  /** The ids of the nodes that gave no state of their own. */
  public List<String> unsavedNodes() {
    return nodes.entrySet().stream()
        .filter(node -> !node.getValue().body().saved())
        .map(Map.Entry::getKey)
        .toList();
  }
}
