package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.RosPort;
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

  private record TypePair(String baseline, String candidate) {}

  private final List<SchemaChange> changes = new ArrayList<>();

  /** Types may be recursive, or hold one type in very many places. */
  private final Set<TypePair> enteredOrEqual = new HashSet<>();

  private final boolean acrossRosVersions;

  private SchemaDiff(boolean acrossRosVersions) {
    this.acrossRosVersions = acrossRosVersions;
  }

  static List<SchemaChange> between(
      MessageType baseline, MessageType candidate, boolean acrossRosVersions) {
    SchemaDiff diff = new SchemaDiff(acrossRosVersions);
    diff.messages("", baseline, candidate);
    return diff.changes;
  }

  private void messages(String parent, MessageType baseline, MessageType candidate) {
    if (acrossRosVersions && RosPort.areTimes(names(baseline), names(candidate))) {
      return;
    }
    boolean withoutCounter =
        acrossRosVersions && RosPort.areHeaders(names(baseline), names(candidate));
    TypePair pair = new TypePair(baseline.name(), candidate.name());
    // JSON's nested types need not have names of their own.
    boolean named = !baseline.name().isEmpty() && !candidate.name().isEmpty();
    if (changes.size() >= MAX_CHANGES || (named && !enteredOrEqual.add(pair))) {
      return;
    }
    int before = changes.size();
    for (MessageType.Field field : baseline.fields()) {
      String path = FieldNames.child(parent, field.name());
      MessageType.Field other = candidate.field(field.name()).orElse(null);
      int known = changes.size();
      if (other == null) {
        changes.add(new SchemaChange(path, field.type().describe(), null));
        continue;
      }
      types(path, field.type(), other.type(), field.type(), other.type());
      if (changes.size() == known) {
        Enumerators.of(baseline, field)
            .changeTo(Enumerators.of(candidate, other), path)
            .ifPresent(changes::add);
      }
    }
    for (MessageType.Field field : candidate.fields()) {
      if (baseline.field(field.name()).isEmpty()) {
        changes.add(
            new SchemaChange(
                FieldNames.child(parent, field.name()), null, field.type().describe()));
      }
    }
    if (withoutCounter) {
      changes.removeIf(change -> change.field().equals(FieldNames.child(parent, RosPort.COUNTER)));
    }
    if (changes.size() > before) {
      enteredOrEqual.remove(pair);
    }
  }

  private void types(
      String path,
      FieldType baseline,
      FieldType candidate,
      FieldType wholeBaseline,
      FieldType wholeCandidate) {
    if (baseline instanceof FieldType.ArrayOf one
        && candidate instanceof FieldType.ArrayOf other
        && one.fixedLength() == other.fixedLength()) {
      types(path, one.element(), other.element(), wholeBaseline, wholeCandidate);
    } else if (baseline instanceof FieldType.Nested one
        && candidate instanceof FieldType.Nested other) {
      messages(path, one.type(), other.type());
    } else if (!holdTheSame(baseline, candidate)) {
      changes.add(new SchemaChange(path, wholeBaseline.describe(), wholeCandidate.describe()));
    }
  }

  private static boolean holdTheSame(FieldType baseline, FieldType candidate) {
    return switch (baseline) {
      case FieldType.Scalar one ->
          candidate instanceof FieldType.Scalar other && one.primitive() == other.primitive();
      case FieldType.Text one ->
          candidate instanceof FieldType.Text other && one.wide() == other.wide();
      case FieldType.Untyped _ -> candidate instanceof FieldType.Untyped;
      // The caller has gone into those that have a counterpart.
      case FieldType.ArrayOf _, FieldType.Nested _ -> false;
    };
  }

  private static List<String> names(MessageType type) {
    return type.fields().stream().map(MessageType.Field::name).toList();
  }
}
