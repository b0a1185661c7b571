package dev.reprise.views.frame;

/**
 * A pair of frames, ready for the views.
 *
 * @param remark why something is not shown, or empty
 */
record FrameContent(FramePair pair, String heading, String remark) {
  static FrameContent of(FramePair pair, String heading) {
    return new FrameContent(
        pair,
        heading,
        pair.problem().isEmpty() ? "" : "Only bytes can be shown: " + pair.problem());
  }

  static FrameContent nothing(String heading, String why) {
    return new FrameContent(FramePair.NONE, heading, why);
  }
}
