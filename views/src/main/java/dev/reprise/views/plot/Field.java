package dev.reprise.views.plot;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import dev.reprise.views.frame.LoadedFrame;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import org.jspecify.annotations.Nullable;

/**
 * A number, a message or an array in a topic's frames.
 *
 * @param path with indexes, or keys where elements pair by key
 */
public record Field(String topic, String path) {
  /** The name that a tolerance file gives it. */
  String withoutIndexes() {
    return ArrayKeys.fieldOf(path);
  }

  String title() {
    return Printable.line(Phrases.join(" · ", topic, path));
  }

  /** The innermost array of which the path names an element, or empty. */
  String array() {
    return path.substring(0, Math.max(0, path.lastIndexOf('[')));
  }

  /** The path from an element of {@link #array} to the field. */
  String inElement() {
    return path.substring(Math.min(path.length(), path.lastIndexOf(']') + 2));
  }

  @Nullable TopicLane lane(Inspection inspection) {
    return inspection.topic(topic).orElse(null);
  }

  @Nullable Value find(DecodedFrame frame) {
    String header = LoadedFrame.HEADER + ".";
    return path.startsWith(header)
        ? Values.find(frame.header(), path.substring(header.length()))
        : ArrayKeys.find(frame.fields(), path);
  }
}
