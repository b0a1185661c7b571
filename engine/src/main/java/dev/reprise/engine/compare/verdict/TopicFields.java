package dev.reprise.engine.compare.verdict;

import java.util.List;

/**
 * A topic's differences by field.
 *
 * @param unchanged the outermost fields in which nothing differs, beside those that do
 * @param encodingOnlyFrames pairs with other bytes and equal values
 * @param undecodable why some frames were compared as bytes alone, or empty
 */
public record TopicFields(
    List<SchemaChange> schemaChanges,
    List<FieldSummary> changed,
    List<String> unchanged,
    long encodingOnlyFrames,
    String undecodable) {}
