package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.Primitive;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a field's numbers stand for, from the most like a measurement to the least. */
public enum NumberKind {
  FLOAT,
  INTEGER,
  /** A stamp or a duration, or a part of one. */
  TIME,
  ENUM,
  FLAG;

  /**
   * The kind of a field's numbers; empty if it holds none itself. If a topic's types disagree, the
   * kind least like a measurement.
   */
  public static Optional<NumberKind> of(TopicType type, String field) {
    List<FieldTree> declared =
        type.trees().stream().flatMap(tree -> tree.find(field).stream()).toList();
    Stream<NumberKind> kinds = declared.stream().flatMap(found -> of(found).stream());
    // JSON writes a float that happens to be whole as an integer, so there the schema knows better.
    boolean isDeclared = declared.stream().anyMatch(found -> of(found).isPresent());
    Optional<NumberKind> seen =
        type.observed(field).flatMap(NumberKind::of).filter(kind -> !isDeclared || kind != INTEGER);
    boolean hasConstants = type.trees().stream().anyMatch(tree -> hasConstants(tree, field));
    return Stream.concat(
            Stream.concat(kinds, seen.stream()), Stream.ofNullable(hasConstants ? ENUM : null))
        .max(Comparator.naturalOrder());
  }

  private static Optional<NumberKind> of(FieldTree field) {
    if (!(field.element() instanceof FieldType.Scalar scalar)) {
      return Optional.empty();
    }
    if (scalar.primitive() == Primitive.BOOL || !scalar.enumerators().isEmpty()) {
      return Optional.of(scalar.primitive() == Primitive.BOOL ? FLAG : ENUM);
    }
    if (Times.isTimeName(field.name())) {
      return Optional.of(TIME);
    }
    return Optional.of(scalar.primitive().isFloat() ? FLOAT : INTEGER);
  }

  private static boolean hasConstants(FieldTree root, String field) {
    String parent = FieldNames.parent(field);
    Optional<FieldTree> holder = parent.isEmpty() ? Optional.of(root) : root.find(parent);
    return holder.isPresent()
        && holder.get().element() instanceof FieldType.Nested owner
        && owner
            .type()
            .field(FieldNames.names(field).getLast())
            .filter(member -> !Enumerators.of(owner.type(), member).numbers().isEmpty())
            .isPresent();
  }
}
