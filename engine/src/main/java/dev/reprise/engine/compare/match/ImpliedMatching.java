package dev.reprise.engine.compare.match;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a topic's type itself says goes with which. */
public final class ImpliedMatching {
  private static final String TRANSFORMS = "transforms";
  private static final String NAME = "name";

  private ImpliedMatching() {}

  /** From the type that the topic has in each run. */
  public static Matching of(
      MessageType baseline, MessageType candidate, boolean acrossRosVersions) {
    Meaning meaning =
        Meaning.of(baseline) == Meaning.of(candidate) ? Meaning.of(baseline) : Meaning.NONE;
    Map<String, ArrayMatch> arrays = new LinkedHashMap<>();
    StreamMatch streams = null;
    List<String> frames = meaning == Meaning.TRANSFORMS ? frameKeys(baseline) : List.of();
    if (!frames.isEmpty()) {
      arrays.put(TRANSFORMS, new ArrayMatch.ByKey(frames, true));
      streams = new StreamMatch.ByElements(TRANSFORMS, frames);
    } else if (meaning == Meaning.JOINT_STATE
        && elementOf(baseline, NAME) instanceof FieldType.Text) {
      baseline.fields().stream()
          .filter(field -> field.type() instanceof FieldType.ArrayOf)
          .forEach(field -> arrays.put(field.name(), new ArrayMatch.Parallel(List.of(NAME), true)));
    }
    return new Matching(arrays, streams, acrossRosVersions);
  }

  /** The paths of a transform's parent and child, as ROS or Foxglove names them; or none. */
  private static List<String> frameKeys(MessageType list) {
    if (!(elementOf(list, TRANSFORMS) instanceof FieldType.Nested nested)
        || nested.type().field("child_frame_id").isEmpty()) {
      return List.of();
    }
    return List.of(
        nested.type().field("parent_frame_id").isPresent() ? "parent_frame_id" : "header.frame_id",
        "child_frame_id");
  }

  private static @Nullable FieldType elementOf(MessageType type, String array) {
    return type.field(array).map(MessageType.Field::type).orElse(null)
            instanceof FieldType.ArrayOf found
        ? found.element()
        : null;
  }
}
