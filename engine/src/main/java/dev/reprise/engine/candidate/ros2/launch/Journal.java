package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.candidate.ros2.BagTopics;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Channel;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's inputs, fires and outputs in a temporary file. A recording needs its graph first,
 * and that is known only at the end.
 */
final class Journal implements AutoCloseable {
  /** The serial number of a message that has no frame. */
  static final long UNRECORDED = -1;

  /** A channel's metadata: the id of the node that wrote its frames. Those of the bag have none. */
  static final String NODE_KEY = StreamMatch.ByWriter.NODE_KEY;

  private static final int INPUT = 0;
  private static final int FIRE = 1;
  private static final int OUTPUT = 2;
  private static final int NO_READ = -1;

  /** The frames that one node, or the bag, wrote on a topic. */
  record Lane(String topic, String type, @Nullable LaunchedNode writer) {}

  interface Reader {
    void input(long timeNs, Lane lane, byte[] message);

    /**
     * @param taker null unless the fire began with a message
     * @param frameIndex that message's place in its topic
     */
    void fire(long timeNs, LaunchedNode node, @Nullable Endpoint taker, int frameIndex);

    void output(long timeNs, Lane lane, byte[] message);
  }

  private record Fire(LaunchedNode node, int thread, long timeNs) {}

  private record Firing(LaunchedNode node, @Nullable Endpoint taker) {}

  /** Told of each fire, with its time. */
  ObjLongConsumer<LaunchedNode> onFire = (_, _) -> {};

  private final Path file;
  private final DataOutputStream out;
  private final SequencedMap<Lane, Integer> lanes = new LinkedHashMap<>();
  private final SequencedMap<Firing, Integer> firings = new LinkedHashMap<>();
  private final Map<String, Integer> framesByTopic = new HashMap<>();
  private final Map<String, Integer> inputsByTopic = new TreeMap<>();
  private final BitSet inputs = new BitSet();
  private int[] frameIndexes = new int[1024];
  private int serials;
  private @Nullable Fire current;

  Journal(Path file) throws IOException {
    this.file = file;
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20));
  }

  static boolean isFromBag(Channel channel) {
    return !Reserved.isReserved(channel) && !channel.metadata().containsKey(NODE_KEY);
  }

  Set<Lane> lanes() {
    return lanes.keySet();
  }

  Map<String, Integer> inputsByTopic() {
    return inputsByTopic;
  }

  /** The processes number their messages too, so each message must come here. */
  long nextSerial() {
    return serials;
  }

  boolean isInput(long serial) {
    return serial != UNRECORDED && inputs.get((int) serial);
  }

  /** Returns the message's serial number. */
  long input(BagTopics.Topic topic, long timeNs, byte[] message) {
    current = null;
    inputs.set(serials);
    inputsByTopic.merge(topic.name(), 1, Integer::sum);
    return frame(INPUT, timeNs, new Lane(topic.name(), topic.type(), null), message);
  }

  /** Returns its serial number. An output outside a callback, as from a worker, is a fire too. */
  long output(Endpoint sender, int thread, long timeNs, byte[] message) {
    if (!sender.isRecorded()) {
      return number(NO_READ);
    }
    if (!new Fire(sender.node, thread, timeNs).equals(current)) {
      fire(new Firing(sender.node, null), thread, timeNs, NO_READ);
    }
    return frame(
        OUTPUT,
        timeNs,
        new Lane(sender.output.topic(), sender.output.type(), sender.node),
        message);
  }

  void take(Endpoint taker, int thread, long timeNs, long serial) {
    current = null;
    if (serial != UNRECORDED
        && frameIndexes[(int) serial] != NO_READ
        && !taker.topic.equals(Entity.CLOCK)) {
      fire(new Firing(taker.node, taker), thread, timeNs, frameIndexes[(int) serial]);
    }
  }

  void timer(Endpoint timer, int thread, long timeNs) {
    fire(new Firing(timer.node, null), thread, timeNs, NO_READ);
  }

  void endFire() {
    current = null;
  }

  /** Nothing may be added afterwards. */
  void readInto(Reader reader) throws IOException {
    out.close();
    List<Lane> laneList = List.copyOf(lanes.keySet());
    List<Firing> firingList = List.copyOf(firings.keySet());
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 20))) {
      for (int kind = in.read(); kind >= 0; kind = in.read()) {
        long timeNs = in.readLong();
        int subject = in.readInt();
        int number = in.readInt();
        switch (kind) {
          case INPUT -> reader.input(timeNs, laneList.get(subject), in.readNBytes(number));
          case OUTPUT -> reader.output(timeNs, laneList.get(subject), in.readNBytes(number));
          default ->
              reader.fire(
                  timeNs, firingList.get(subject).node(), firingList.get(subject).taker(), number);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private void fire(Firing firing, int thread, long timeNs, int frameIndex) {
    current = new Fire(firing.node(), thread, timeNs);
    onFire.accept(firing.node(), timeNs);
    write(
        FIRE,
        timeNs,
        firings.computeIfAbsent(firing, _ -> firings.size()),
        frameIndex,
        new byte[0]);
  }

  private long frame(int kind, long timeNs, Lane lane, byte[] message) {
    write(kind, timeNs, lanes.computeIfAbsent(lane, _ -> lanes.size()), message.length, message);
    return number(framesByTopic.merge(lane.topic(), 1, Integer::sum) - 1);
  }

  private long number(int frameIndex) {
    if (serials == frameIndexes.length) {
      frameIndexes = Arrays.copyOf(frameIndexes, 2 * serials);
    }
    frameIndexes[serials] = frameIndex;
    return serials++;
  }

  private void write(int kind, long timeNs, int subject, int number, byte[] message) {
    try {
      out.write(kind);
      out.writeLong(timeNs);
      out.writeInt(subject);
      out.writeInt(number);
      out.write(message);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + file, failure);
    }
  }
}
