package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Printable;
import java.util.List;

/**
 * What has been read of a field.
 *
 * @param remark why something is not drawn, or empty
 * @param progress under 1 while it is being read
 */
record Plotted(List<Line> lines, String remark, double progress) {
  static final Plotted NOTHING = nothing("");

  static Plotted nothing(String why) {
    return new Plotted(List.of(), Printable.line(why), 1);
  }

  static Plotted reading(double progress) {
    return new Plotted(List.of(), "Reading…", progress);
  }

  static Plotted of(
      Field field, Numbers baseline, Numbers candidate, int[] partners, String ifNone) {
    List<Line> lines = Line.of(field, baseline, candidate, partners);
    int unplotted = Math.max(baseline.unplotted(), candidate.unplotted());
    return lines.isEmpty()
        ? nothing(ifNone)
        : new Plotted(
            lines,
            unplotted == 0 ? "" : unplotted + " more: select a part of the message to see them",
            1);
  }
}
