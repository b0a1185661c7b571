package dev.reprise.views.frame;

/**
 * A pair of frames, ready for the views.
 *
 * @param remark why something is not shown, or empty
 */
record Shown(FramePair pair, String heading, String remark) {
  static Shown of(FramePair pair, String heading) {
    return new Shown(
        pair,
        heading,
        pair.problem().isEmpty() ? "" : "Only bytes can be shown: " + pair.problem());
  }

  static Shown nothing(String heading, String why) {
    return new Shown(FramePair.NONE, heading, why);
  }
}
