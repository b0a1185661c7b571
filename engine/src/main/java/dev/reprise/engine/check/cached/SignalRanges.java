package dev.reprise.engine.check.cached;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.RawImages;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** How large each number of one topic is in the baseline, and how far it moves. */
final class SignalRanges {
  private static final int MAX_FIELDS = 20_000;

  /** Of a longer array only so many are read. That can only understate a range. */
  private static final int MAX_SAMPLES = 4096;

  /** Smaller values are rounding errors around zero. */
  private static final double ZERO = 1e-9;

  /** A signal that moves by less than this share of its size counts as constant. */
  private static final double LEAST_MOTION = 1e-6;

  /** The period of a topic that has one frame, or all its frames at one time. */
  private static final double USUAL_PERIOD_SECONDS = 0.1;

  private static final class Signal {
    final Map<String, Signal> children = new HashMap<>();
    @Nullable Meaning meaning;
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    double latest;
    double travel;
    long count;
    boolean inArray;

    void add(double value, boolean ofArray) {
      if (Double.isFinite(value)) {
        least = Math.min(least, value);
        most = Math.max(most, value);
        travel += count++ == 0 ? 0 : Math.abs(value - latest);
        latest = value;
        inArray |= ofArray;
      }
    }

    void sample(int size, IntToDoubleFunction values) {
      for (long i = 0; i < size; i += Math.ceilDiv(size, MAX_SAMPLES)) {
        add(values.applyAsDouble((int) i), true);
      }
    }

    double span() {
      return count == 0 ? 0 : most - least;
    }

    double size() {
      return count == 0 ? 0 : Math.max(Math.abs(least), Math.abs(most));
    }

    /** Noise crosses a good part of its span from each frame to the next, over and over. */
    boolean moves() {
      boolean noise = travel > 4 * span() && travel > span() * (double) count / 10;
      return !inArray && !noise && span() > LEAST_MOTION * size();
    }

    double range() {
      return moves() ? Math.min(span(), size()) : size();
    }
  }

  private final Signal root = new Signal();
  private int fields;
  private long latestNs = Long.MAX_VALUE;
  private double spannedSeconds;
  private long periods;

  void add(long timeNs, Value.Struct baseline) {
    // Time goes back where the next run starts.
    if (timeNs >= latestNs) {
      spannedSeconds += (double) (timeNs - latestNs) / 1e9;
      periods++;
    }
    latestNs = timeNs;
    add(root, baseline, false);
  }

  /** The mean time between two frames. */
  double periodSeconds() {
    return spannedSeconds == 0 ? USUAL_PERIOD_SECONDS : spannedSeconds / (double) periods;
  }

  /**
   * How far the number moves. For an array, or a number that is constant apart from noise, its
   * greatest size. For one that is always zero, 1.
   */
  double ofNumber(String field) {
    return orOne(find(field).range());
  }

  /** As {@link #ofNumber}, over a vector's coordinates together. */
  double ofVector(String field) {
    return orOne(length(field, Signal::range));
  }

  /**
   * How far a position moves, and at least 1. Its size says nothing, as its origin is arbitrary.
   */
  double ofPosition(String field) {
    return Math.max(1, length(field, Signal::span));
  }

  double greatestSize(String field) {
    return find(field).size();
  }

  /** The names of the fields that were seen in a message, or in a cloud's data. */
  List<String> namesIn(String field) {
    return find(field).children.keySet().stream().sorted().toList();
  }

  private double length(String field, ToDoubleFunction<Signal> size) {
    double[] sizes =
        PointCloud.COORDINATES.stream()
            .map(name -> find(FieldNames.child(field, name)))
            .mapToDouble(size)
            .toArray();
    return new Vector(sizes[0], sizes[1], sizes[2]).length();
  }

  private static double orOne(double range) {
    return range < ZERO ? 1 : range;
  }

  private Signal find(String field) {
    Signal found = root;
    for (String name : field.isEmpty() ? List.<String>of() : FieldNames.names(field)) {
      found = found.children.getOrDefault(name, new Signal());
    }
    return found;
  }

  private void add(Signal signal, Value value, boolean inArray) {
    switch (value) {
      case Value.Scalar number -> signal.add(number.asDouble(), inArray);
      case Value.Packed array -> signal.sample(array.size(), index -> array.get(index).asDouble());
      case Value.Sequence array -> array.elements().forEach(element -> add(signal, element, true));
      case Value.Struct message -> {
        for (int i = 0; i < message.names().size(); i++) {
          String name = message.names().get(i);
          if (!name.equals(Meaning.DATA) || !addPacked(signal, message)) {
            add(child(signal, name), message.values().get(i), inArray);
          }
        }
      }
      case Value.Text _, Value.Null _ -> {}
    }
  }

  /** False unless the message is a cloud or a raw image whose data can be read. */
  private boolean addPacked(Signal signal, Value.Struct message) {
    signal.meaning = signal.meaning == null ? Meaning.of(message) : signal.meaning;
    Signal data = child(signal, Meaning.DATA);
    try {
      if (signal.meaning == Meaning.CLOUD) {
        for (PackedField field : PointCloud.read(new MessageFields(message)).fields()) {
          child(data, field.name()).sample(field.size(), field::at);
        }
      } else if (signal.meaning == Meaning.RAW_IMAGE) {
        PackedField samples = RawImages.samples(new MessageFields(message));
        data.sample(samples.size(), samples::at);
      }
      return signal.meaning == Meaning.CLOUD || signal.meaning == Meaning.RAW_IMAGE;
    } catch (UnreadableException readAsBytes) {
      return false;
    }
  }

  private Signal child(Signal parent, String name) {
    Signal known = parent.children.get(name);
    if (known != null) {
      return known;
    }
    Signal made = new Signal();
    if (fields < MAX_FIELDS) {
      fields++;
      parent.children.put(name, made);
    }
    return made;
  }
}
