package dev.reprise.engine.candidate.recording;

import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.List;
import java.util.OptionalLong;

/**
 * Finds the time that a message carries in itself, under the names that ROS and Foxglove give it.
 */
final class Stamps {
  private static final List<String> PATHS =
      List.of("header.stamp", "timestamp", "stamp", "transforms[0].header.stamp");
  private static final List<String> SECONDS = List.of("sec", "secs", "seconds");
  private static final List<String> NANOSECONDS = List.of("nanosec", "nsec", "nsecs", "nanos");

  private Stamps() {}

  static OptionalLong of(Frame frame, Decoding decoding) {
    Value.Struct fields;
    try {
      fields = decoding.decode(frame.data()).fields();
    } catch (DecodeException noFields) {
      return OptionalLong.empty();
    }
    for (String path : PATHS) {
      // Protobuf leaves out whichever part is zero.
      if (Values.find(fields, path) instanceof Value.Struct stamp
          && stamp.names().stream()
              .allMatch(name -> SECONDS.contains(name) || NANOSECONDS.contains(name))) {
        return OptionalLong.of(part(stamp, SECONDS) * 1_000_000_000L + part(stamp, NANOSECONDS));
      }
    }
    return OptionalLong.empty();
  }

  private static long part(Value.Struct stamp, List<String> names) {
    for (String name : names) {
      if (stamp.get(name) instanceof Value.Scalar number) {
        return (long) number.asDouble();
      }
    }
    return 0;
  }
}
