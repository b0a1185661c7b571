package dev.reprise.engine.inspect.search;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.FieldType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value and the way to it. A path is spelled out only for the one that is found.
 *
 * @param name the field's; for an element, null
 */
record Place(@Nullable Place parent, @Nullable String name, int index, Value value, int depth) {
  /**
   * Visits every value in the order of the message, until the test passes. It enters no numbers'
   * array.
   */
  static Optional<Place> find(Value.Struct message, Predicate<Place> test) {
    return Optional.ofNullable(new Place(null, "", 0, message, 0).find(test));
  }

  /**
   * Whether a type has a field with the path's last name, or may have one that it does not list.
   */
  static boolean mayHold(Decoder decoder, String path) {
    String last = ArrayKeys.fieldOf(path.substring(path.lastIndexOf('.') + 1));
    return decoder.isOpen()
        || FieldTree.of(decoder)
            .holds(
                type ->
                    type instanceof FieldType.Untyped
                        || (type instanceof FieldType.Nested nested
                            && nested.type().field(last).isPresent()));
  }

  String path() {
    if (parent == null) {
      return "";
    }
    return name == null
        ? parent.path() + "[" + index + "]"
        : Phrases.join(".", parent.path(), name);
  }

  /**
   * Whether its path ends with the whole names of the first {@code length} characters. An index
   * that those leave out may be any.
   */
  boolean endsWith(String path, int length) {
    if (length == 0) {
      return true;
    }
    if (parent == null) {
      return false;
    }
    if (name == null) {
      String step = path.charAt(length - 1) == ']' ? "[" + index + "]" : "";
      return path.startsWith(step, length - step.length())
          && parent.endsWith(path, length - step.length());
    }
    int start = length - name.length();
    return path.startsWith(name, start)
        && (start == 0 || (path.charAt(start - 1) == '.' && parent.endsWith(path, start - 1)));
  }

  /** The innermost value that holds both. */
  Place sharedWith(Place other) {
    Place one = this;
    Place two = other;
    while (one.depth != two.depth || !one.isAt(two)) {
      if (one.depth >= two.depth) {
        one = requireNonNull(one.parent);
      } else {
        two = requireNonNull(two.parent);
      }
    }
    return one;
  }

  /** Both must be of one message and one depth. */
  private boolean isAt(Place other) {
    return parent == null || (index == other.index && parent.isAt(requireNonNull(other.parent)));
  }

  private @Nullable Place find(Predicate<Place> test) {
    if (test.test(this)) {
      return this;
    }
    List<Value> children =
        switch (value) {
          case Value.Struct struct -> struct.values();
          case Value.Sequence sequence -> sequence.elements();
          default -> List.of();
        };
    for (int child = 0; child < children.size(); child++) {
      String childName = value instanceof Value.Struct struct ? struct.names().get(child) : null;
      Place found = new Place(this, childName, child, children.get(child), depth + 1).find(test);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
