package dev.reprise.engine.meaning;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.mcap.schema.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stamps and durations, under the names that ROS 1, ROS 2, protobuf and Foxglove give them. */
public final class Times {
  private static final int NANO_DIGITS = 9;

  /** For the name of each part of a time, the decimal places of its unit in seconds. */
  private static final Map<String, Integer> PARTS =
      Map.ofEntries(
          Map.entry("sec", 0),
          Map.entry("secs", 0),
          Map.entry("seconds", 0),
          Map.entry("usec", 6),
          Map.entry("usecs", 6),
          Map.entry("useconds", 6),
          Map.entry("microsec", 6),
          Map.entry("microsecs", 6),
          Map.entry("microseconds", 6),
          Map.entry("nsec", 9),
          Map.entry("nsecs", 9),
          Map.entry("nseconds", 9),
          Map.entry("nanos", 9),
          Map.entry("nanosec", 9),
          Map.entry("nanosecs", 9),
          Map.entry("nanoseconds", 9));

  private static final Pattern NAME =
      Pattern.compile(
          "(.*_)?((time)?stamps?(_.*)?|(u?time|duration)(_([num]?s(ecs?)?|seconds|nanos))?)");
  private static final Pattern UNIT = Pattern.compile("(?:.*_)?(?:([num]?)s(?:ecs?)?|(u)time)");
  private static final List<String> STAMP_PATHS =
      List.of(
          "header.stamp",
          "timestamp",
          "stamp",
          "transforms[0].header.stamp",
          "transforms[0].timestamp");

  private Times() {}

  /** Whether a field of this name is the seconds or the fraction of a stamp or duration. */
  public static boolean isPart(String name) {
    return PARTS.containsKey(name);
  }

  /** Whether both names stand for the same part, as {@code nsec} and {@code nanosec} do. */
  public static boolean areSamePart(String one, String other) {
    return isPart(one) && Objects.equals(PARTS.get(one), PARTS.get(other));
  }

  /** Whether a number of this name is a time or a part of one, such as {@code time_us}. */
  public static boolean isTimeName(String name) {
    return isPart(name) || NAME.matcher(Meaning.words(name)).matches();
  }

  /** Whether a message of this name tells when something happened, as against how long it took. */
  public static boolean isStampName(String name) {
    return name.equals("stamp") || name.equals("timestamp");
  }

  /**
   * The decimal places of a number's unit in seconds: 9 for {@code stamp_ns}. A floating-point
   * number whose name has no unit is in seconds. For such an integer the result is empty.
   */
  public static OptionalInt unitDigits(String name, Primitive type) {
    String words = Meaning.words(name);
    Integer ofPart = PARTS.get(words.substring(words.lastIndexOf('_') + 1));
    if (ofPart != null) {
      return OptionalInt.of(ofPart);
    }
    Matcher unit = UNIT.matcher(words);
    if (!unit.matches()) {
      return type.isFloat() ? OptionalInt.of(0) : OptionalInt.empty();
    }
    return OptionalInt.of(
        switch (unit.group(1) == null ? unit.group(2) : unit.group(1)) {
          case "n" -> 9;
          case "u" -> 6;
          case "m" -> 3;
          default -> 0;
        });
  }

  /**
   * The exact value in seconds, of a message of parts or of one number. Empty if it is no time, or
   * is not finite.
   *
   * @param name the field's own, which gives a number its unit
   */
  public static Optional<BigDecimal> seconds(String name, Value time) {
    if (time instanceof Value.Scalar number) {
      OptionalInt digits = unitDigits(name, number.primitive());
      if (digits.isEmpty() || !Double.isFinite(number.asDouble())) {
        return Optional.empty();
      }
      BigDecimal exact =
          number.primitive().isFloat()
              ? new BigDecimal(number.asDouble())
              : new BigDecimal(Bits.toInteger(number.primitive(), number.bits()));
      return Optional.of(exact.movePointLeft(digits.getAsInt()));
    }
    if (!(time instanceof Value.Struct parts) || !areParts(parts.names())) {
      return Optional.empty();
    }
    Optional<BigDecimal> sum = Optional.of(BigDecimal.ZERO);
    for (int i = 0; i < parts.names().size(); i++) {
      Optional<BigDecimal> part = seconds(parts.names().get(i), parts.values().get(i));
      sum = sum.flatMap(soFar -> part.map(soFar::add));
    }
    return sum;
  }

  /** A message of parts, in nanoseconds. Protobuf leaves out whichever part is zero. */
  public static OptionalLong nanoseconds(@Nullable Value time) {
    if (!(time instanceof Value.Struct parts) || !areParts(parts.names())) {
      return OptionalLong.empty();
    }
    long sumNs = 0;
    for (int i = 0; i < parts.names().size(); i++) {
      if (parts.values().get(i) instanceof Value.Scalar number) {
        int digits = requireNonNull(PARTS.get(parts.names().get(i)));
        sumNs += ((long) number.asDouble()) * Math.powExact(10L, NANO_DIGITS - digits);
      }
    }
    return OptionalLong.of(sumNs);
  }

  /** The time that a message carries in itself. */
  public static OptionalLong stampNs(Value.Struct message) {
    for (String path : STAMP_PATHS) {
      OptionalLong stampNs = nanoseconds(Values.find(message, path));
      if (stampNs.isPresent()) {
        return stampNs;
      }
    }
    return OptionalLong.empty();
  }

  /** As {@link #stampNs(Value.Struct)}; empty also if the frame cannot be decoded. */
  public static OptionalLong stampNs(Frame frame, Decoding decoding) {
    try {
      return stampNs(decoding.decode(frame.data()).fields());
    } catch (DecodeException noFields) {
      return OptionalLong.empty();
    }
  }

  static boolean areParts(List<String> names) {
    return PARTS.keySet().containsAll(names);
  }
}
