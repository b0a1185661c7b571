package dev.reprise.editor.model;

import dev.reprise.editor.yaml.SourceText;
import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.tolerance.ToleranceFile;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.yaml.YamlException;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The editor's document at one moment.
 *
 * @param saved the file's text when it was last read or written; null where there was no file
 * @param unreadable why the file could not be opened, until the text is edited
 */
record Draft(
    @Nullable Path file,
    SourceText text,
    @Nullable String saved,
    boolean loading,
    @Nullable String unreadable) {
  static final Draft BLANK = new Draft(null, SourceText.EMPTY, null, false, null);

  boolean dirty() {
    return !text.raw().equals(savedText());
  }

  String savedText() {
    return saved == null ? "" : saved;
  }

  String name() {
    return file == null ? "unsaved tolerances" : file.toString();
  }

  Draft withText(SourceText edited) {
    return new Draft(file, edited, saved, false, null);
  }

  /** With no comparison, any topic and field that the text names is taken to exist. */
  ToleranceFile check(@Nullable CachedComparison comparison) {
    return ToleranceFile.parse(
        text.raw(), name(), comparison == null ? namedTopics() : comparison.topicTypes());
  }

  /**
   * An invalid saved file counts as exact, so that the summary lists everything that the edit
   * hides.
   */
  Tolerances savedTolerances(CachedComparison comparison) {
    ToleranceFile parsed = ToleranceFile.parse(savedText(), name(), comparison.topicTypes());
    return parsed.isValid() ? parsed.requireValid() : Tolerances.NONE;
  }

  private Map<String, TopicType> namedTopics() {
    TopicType anything =
        new TopicType(List.of(new FieldTree("", new FieldType.Untyped(), true)), "", false);
    Map<String, TopicType> named = new HashMap<>();
    Entry.allIn(text).forEach(entry -> named.put(entry.value("topic"), anything));
    try {
      YamlNode topics = YamlNode.parse(text.raw(), name()).get("topics");
      if (topics != null) {
        topics.asMap().keySet().forEach(topic -> named.put(topic, anything));
      }
      return named;
    } catch (YamlException reportedByTheCheck) {
      return Map.of();
    }
  }
}
