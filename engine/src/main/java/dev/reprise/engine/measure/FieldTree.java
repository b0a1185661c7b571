package dev.reprise.engine.measure;

import dev.reprise.mcap.types.FieldType;
import dev.reprise.mcap.types.MessageType;
import dev.reprise.mcap.value.Decoder;
import java.util.List;
import java.util.Optional;

/**
 * A topic's fields as its type declares them, by paths without indexes. Children are made on
 * demand, since a type can be recursive.
 *
 * @param open whether frames may hold fields that the type does not list, as in JSON
 */
public record FieldTree(String path, FieldType type, boolean open) {

  public static FieldTree of(Decoder decoder) {
    return of(decoder.type(), decoder.isOpen());
  }

  public static FieldTree of(MessageType type, boolean open) {
    return new FieldTree("", new FieldType.Nested(type.name(), () -> type), open);
  }

  /** The last part of the path. */
  public String name() {
    return path.substring(path.lastIndexOf('.') + 1);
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

  public List<FieldTree> children() {
    return element() instanceof FieldType.Nested nested
        ? nested.type().fields().stream().map(field -> child(field.name(), field.type())).toList()
        : List.of();
  }

  /** Where the type says nothing of a message's fields, any name may occur. */
  public Optional<FieldTree> find(String innerPath) {
    FieldTree found = this;
    for (String part : innerPath.split("\\.", -1)) {
      List<FieldTree> children = found.children();
      FieldTree next =
          children.stream().filter(child -> child.name().equals(part)).findFirst().orElse(null);
      if (next == null
          && !part.isEmpty()
          && (found.isUntyped() || (open && found.isMessage() && children.isEmpty()))) {
        next = found.child(part, new FieldType.Untyped());
      }
      if (next == null) {
        return Optional.empty();
      }
      found = next;
    }
    return Optional.of(found);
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
    return new FieldTree(path.isEmpty() ? name : path + "." + name, childType, open);
  }
}
