package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The series that one field gives: its own if it is a number, and for a message one for each number
 * in it, with a quaternion as roll, pitch and yaw. The first value that has numbers decides which.
 * It is filled once, and then only read.
 */
final class Numbers {
  static final int MAX_PARTS = 12;

  /**
   * @param path from the field to the number, or to the quaternion; empty for the field itself
   */
  record Part(String path, @Nullable Angle angle) {
    /** Empty for the field itself. */
    String name() {
      return Phrases.join(".", path, angle == null ? "" : angle.name().toLowerCase(Locale.ROOT));
    }
  }

  enum Angle {
    ROLL,
    PITCH,
    YAW;

    /** NaN for all zeros, which is no rotation at all. */
    double radians(Quaternion rotation) {
      return rotation.isZero()
          ? Double.NaN
          : switch (this) {
            case ROLL -> rotation.rollRadians();
            case PITCH -> rotation.pitchRadians();
            case YAW -> rotation.yawRadians();
          };
    }
  }

  private final long[] timesNs;
  private final Map<Part, Series> series = new LinkedHashMap<>();
  private int size;
  private int unplotted;

  Numbers(int capacity) {
    timesNs = new long[capacity];
  }

  /** Returns false, and adds nothing, if the first value there is holds no number. */
  boolean add(long timeNs, @Nullable Value value) {
    if (series.isEmpty() && value != null && !(value instanceof Value.Null)) {
      List<Part> parts = partsOf(value, "").toList();
      if (parts.isEmpty()) {
        return false;
      }
      unplotted = Math.max(0, parts.size() - MAX_PARTS);
      parts.stream().limit(MAX_PARTS).forEach(part -> series.put(part, absentSoFar()));
    }
    timesNs[size++] = timeNs;
    series.forEach(
        (part, values) -> {
          Value found =
              part.path().isEmpty()
                  ? value
                  : value instanceof Value.Struct message
                      ? Values.find(message, part.path())
                      : null;
          Angle angle = part.angle();
          if (angle != null && found instanceof Value.Struct) {
            values.add(timeNs, angle.radians(Quaternion.read(found)));
          } else if (angle == null && found instanceof Value.Scalar number) {
            values.add(timeNs, number);
          } else {
            values.addAbsent(timeNs);
          }
        });
    return true;
  }

  Set<Part> parts() {
    return series.keySet();
  }

  /** How many numbers the message has beyond {@link #MAX_PARTS}. */
  int unplotted() {
    return unplotted;
  }

  Series of(Part part) {
    Series known = series.get(part);
    return known == null ? absentSoFar() : known;
  }

  int size() {
    return size;
  }

  long samples() {
    return (long) size * Math.max(1, series.size());
  }

  private Series absentSoFar() {
    Series absent = new Series(timesNs);
    IntStream.range(0, size).forEach(index -> absent.addAbsent(timesNs[index]));
    return absent;
  }

  /** A header or a stamp inside a message is left out, since it would flatten every other line. */
  private static Stream<Part> partsOf(Value value, String path) {
    if (!(value instanceof Value.Struct message)) {
      return value instanceof Value.Scalar ? Stream.of(new Part(path, null)) : Stream.empty();
    }
    Meaning meaning = Meaning.of(message);
    if (meaning == Meaning.QUATERNION) {
      return Stream.of(Angle.values()).map(angle -> new Part(path, angle));
    }
    if (meaning == Meaning.TIME && !path.isEmpty()) {
      return Stream.empty();
    }
    return IntStream.range(0, message.names().size())
        .filter(index -> !message.names().get(index).equals("header"))
        .boxed()
        .flatMap(
            index ->
                partsOf(
                    message.values().get(index),
                    Phrases.join(".", path, message.names().get(index))));
  }
}
