package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.measure.ArrayKeys;

/**
 * One number in a topic's frames.
 *
 * @param path with indexes, or keys where elements pair by key
 */
public record Field(String topic, String path) {
  /** The name that a tolerance file gives it. */
  String withoutIndexes() {
    return ArrayKeys.fieldOf(path);
  }

  String title() {
    return Printable.line(topic + " · " + path);
  }
}
