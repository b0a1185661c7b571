package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Phrases;
import java.util.List;
import java.util.stream.Stream;

/**
 * One number of a field, in both runs.
 *
 * @param field as the user chose it, which may be a message that holds the number
 */
record Line(Field field, Numbers.Part part, Curves curves) {
  /**
   * @param partners see {@link Curves#partners}
   */
  static List<Line> of(Field field, Numbers baseline, Numbers candidate, int[] partners) {
    return Stream.concat(baseline.parts().stream(), candidate.parts().stream())
        .distinct()
        .map(
            part ->
                new Line(
                    field,
                    part,
                    Curves.of(
                        baseline.of(part), candidate.of(part), partners, part.angle() != null)))
        .toList();
  }

  boolean isAngle() {
    return part.angle() != null;
  }

  /** The number's own field. An angle has a name below its quaternion, which no frame has. */
  Field own() {
    return new Field(field.topic(), Phrases.join(".", field.path(), part.name()));
  }
}
