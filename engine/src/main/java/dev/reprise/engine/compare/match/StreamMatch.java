package dev.reprise.engine.compare.match;

import java.util.List;

/** What tells apart the publishers of one topic, whose frames then pair stream by stream. */
public sealed interface StreamMatch {
  /** The values of these fields. */
  record ByFields(List<String> fields) implements StreamMatch {}

  /**
   * The keys of an array's elements, as on /tf. Frames that share a key are in one stream. Only the
   * type implies it.
   */
  record ByElements(String array, List<String> keys) implements StreamMatch {}

  /** The node that a frame's channel names, as in the recording of a ROS 2 launch. */
  record ByWriter() implements StreamMatch {
    /** In a channel's metadata. */
    public static final String NODE_KEY = "reprise.node";
  }

  /** Such as "by header.frame_id". */
  default String describe() {
    return "by "
        + String.join(
            " and ",
            switch (this) {
              case ByFields match -> match.fields();
              case ByElements match -> match.keys();
              case ByWriter _ -> List.of("publisher");
            });
  }
}
