package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Lists the fields that one type has and another lacks, or has with another type or other enum
 * names. Order is no change.
 */
final class SchemaDiff {
  private static final int MAX_CHANGES = 1000;

  private record TypePair(String recorded, String replayed) {}

  private final List<SchemaChange> changes = new ArrayList<>();

  /** Types may be recursive, or hold one type in very many places. */
  private final Set<TypePair> enteredOrEqual = new HashSet<>();

  private SchemaDiff() {}

  static List<SchemaChange> between(MessageType recorded, MessageType replayed) {
    SchemaDiff diff = new SchemaDiff();
    diff.messages("", recorded, replayed);
    return diff.changes;
  }

  private void messages(String parent, MessageType recorded, MessageType replayed) {
    TypePair pair = new TypePair(recorded.name(), replayed.name());
    // JSON's nested types need not have names of their own.
    boolean named = !recorded.name().isEmpty() && !replayed.name().isEmpty();
    if (changes.size() >= MAX_CHANGES || (named && !enteredOrEqual.add(pair))) {
      return;
    }
    int before = changes.size();
    for (MessageType.Field field : recorded.fields()) {
      String path = FieldNames.child(parent, field.name());
      MessageType.Field other = replayed.field(field.name()).orElse(null);
      int known = changes.size();
      if (other == null) {
        changes.add(new SchemaChange(path, field.type().describe(), null));
        continue;
      }
      types(path, field.type(), other.type(), field.type(), other.type());
      if (changes.size() == known) {
        Enumerators.of(recorded, field)
            .changeTo(Enumerators.of(replayed, other), path)
            .ifPresent(changes::add);
      }
    }
    for (MessageType.Field field : replayed.fields()) {
      if (recorded.field(field.name()).isEmpty()) {
        changes.add(
            new SchemaChange(
                FieldNames.child(parent, field.name()), null, field.type().describe()));
      }
    }
    if (changes.size() > before) {
      enteredOrEqual.remove(pair);
    }
  }

  private void types(
      String path,
      FieldType recorded,
      FieldType replayed,
      FieldType wholeRecorded,
      FieldType wholeReplayed) {
    if (recorded instanceof FieldType.ArrayOf one
        && replayed instanceof FieldType.ArrayOf other
        && one.fixedLength() == other.fixedLength()) {
      types(path, one.element(), other.element(), wholeRecorded, wholeReplayed);
    } else if (recorded instanceof FieldType.Nested one
        && replayed instanceof FieldType.Nested other) {
      messages(path, one.type(), other.type());
    } else if (!recorded.describe().equals(replayed.describe())) {
      changes.add(new SchemaChange(path, wholeRecorded.describe(), wholeReplayed.describe()));
    }
  }
}
