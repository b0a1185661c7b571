package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Printable;

/**
 * One number in a topic's frames.
 *
 * @param path with indexes
 */
public record Field(String topic, String path) {
  /** The name that a tolerance file gives it. */
  String withoutIndexes() {
    return path.replaceAll("\\[\\d+]", "");
  }

  String title() {
    return Printable.line(topic + " · " + path);
  }
}
