package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A topic's fields as its type declares them, by paths without indexes. Children are made on
 * demand, since a type can be recursive.
 *
 * @param open whether frames may hold fields that the type does not list, as in JSON
 * @param packedIn for the data of a cloud, an image or a grid, and for a field inside it, the
 *     meaning of that message; else {@link Meaning#NONE}
 */
public record FieldTree(String path, FieldType type, boolean open, Meaning packedIn) {
  /** Only a cloud's frames tell which fields its points have, and of what type. */
  private static final FieldType POINT_FIELD = new FieldType.Scalar(Primitive.FLOAT64);

  public FieldTree(String path, FieldType type, boolean open) {
    this(path, type, open, Meaning.NONE);
  }

  public static FieldTree of(Decoder decoder) {
    return of(decoder.type(), decoder.isOpen());
  }

  public static FieldTree of(MessageType type, boolean open) {
    return new FieldTree("", new FieldType.Nested(type.name(), () -> type), open);
  }

  /** The last part of the path. */
  public String name() {
    return FieldNames.names(path).getLast();
  }

  /** The type inside any number of arrays. */
  public FieldType element() {
    FieldType element = type;
    while (element instanceof FieldType.ArrayOf array) {
      element = array.element();
    }
    return element;
  }

  public boolean isUntyped() {
    return element() instanceof FieldType.Untyped;
  }

  public boolean isMessage() {
    return element() instanceof FieldType.Nested;
  }

  public boolean mayBeArray() {
    return type instanceof FieldType.ArrayOf || isUntyped();
  }

  /** Of the message that it is, or of its elements. */
  public Meaning meaning() {
    return Meaning.of(type);
  }

  /** Whether it is a field inside a cloud's data, such as {@code data.x}. */
  public boolean isPointField() {
    return packedIn == Meaning.CLOUD && type.equals(POINT_FIELD);
  }

  public List<FieldTree> children() {
    return element() instanceof FieldType.Nested nested
        ? nested.type().fields().stream().map(field -> child(field.name(), field.type())).toList()
        : List.of();
  }

  /**
   * Where the type says nothing of a message's fields, any name may occur. Trailing bytes may
   * follow any message.
   */
  public Optional<FieldTree> find(String innerPath) {
    FieldTree found = this;
    for (String name : FieldNames.names(innerPath)) {
      FieldType next = found.typeOf(name);
      if (next == null) {
        return Optional.empty();
      }
      found = found.child(name, next);
    }
    // A path with a stray dot or backslash is spelled otherwise than the field that it led to.
    return Optional.of(found)
        .filter(field -> !innerPath.isEmpty() && field.path().endsWith(innerPath));
  }

  private @Nullable FieldType typeOf(String name) {
    if (name.equals(DecodedFrame.TRAILING_BYTES) && (isMessage() || isUntyped())) {
      return FieldType.ArrayOf.BYTES;
    }
    if (packedIn == Meaning.CLOUD && !isPointField()) {
      return POINT_FIELD;
    }
    if (element() instanceof FieldType.Nested nested
        && !(open && nested.type().fields().isEmpty())) {
      return nested.type().field(name).map(MessageType.Field::type).orElse(null);
    }
    return isMessage() || isUntyped() ? new FieldType.Untyped() : null;
  }

  /** Whether it is, or holds at any depth, a value of such a type. */
  public boolean holds(Predicate<FieldType> wanted) {
    Set<MessageType> entered = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Queue<FieldTree> waiting = new ArrayDeque<>(List.of(this)); !waiting.isEmpty(); ) {
      FieldTree field = waiting.remove();
      if (wanted.test(field.element())) {
        return true;
      }
      if (field.element() instanceof FieldType.Nested nested && entered.add(nested.type())) {
        waiting.addAll(field.children());
      }
    }
    return false;
  }

  /** The path with its first unknown part replaced by each name that could stand there. */
  public List<String> nearMisses(String innerPath) {
    int dot = innerPath.indexOf('.');
    String rest = dot < 0 ? "" : innerPath.substring(dot);
    Optional<FieldTree> known = dot < 0 ? Optional.empty() : find(innerPath.substring(0, dot));
    return known
        .map(child -> child.nearMisses(rest.substring(1)))
        .orElseGet(() -> children().stream().map(child -> child.path() + rest).toList());
  }

  private FieldTree child(String name, FieldType childType) {
    Meaning holder = isMessage() && name.equals(Meaning.DATA) ? meaning() : packedIn;
    return new FieldTree(
        FieldNames.child(path, name), childType, open, holder.isPacked() ? holder : Meaning.NONE);
  }
}
