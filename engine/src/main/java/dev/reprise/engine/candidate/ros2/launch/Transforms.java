package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.workspace.binding.FieldBinding;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.CdrEncoder;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The child frames in messages of /tf and /tf_static. */
final class Transforms {
  static final String TYPE_NAME = "tf2_msgs/msg/TFMessage";

  private static final MessageType TYPE = TypeCatalog.builtIn().resolve("tf2_msgs/TFMessage");
  private static final Decoder DECODER = new CdrDecoder(TYPE);
  private static final Encoder ENCODER = CdrEncoder.forRos(TYPE);

  private Transforms() {}

  static List<String> childFrames(byte[] message) {
    return decode(message).stream().map(Transforms::childFrame).toList();
  }

  /** Null if it has no other. */
  static byte @Nullable [] keeping(Predicate<String> childFrames, byte[] message) {
    List<?> all = decode(message);
    List<?> kept =
        all.stream().filter(transform -> childFrames.test(childFrame(transform))).toList();
    if (kept.size() == all.size()) {
      return message;
    }
    return kept.isEmpty() ? null : ENCODER.encode(new Object[] {kept}, 0, 0);
  }

  private static List<?> decode(byte[] message) {
    return (List<?>)
        FieldBinding.bind(TYPE, DECODER.decode(MemorySegment.ofArray(message)).fields())[0];
  }

  /** tf2 ignores a leading slash. */
  private static String childFrame(Object transform) {
    String name = (String) ((Object[]) transform)[1];
    return name.startsWith("/") ? name.substring(1) : name;
  }
}
