package dev.reprise.mcap.encoding.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shows decoded values, and finds them by path or by byte. Paths read {@code poses[3].position.x}.
 */
public final class Values {
  private static final int MAX_SHOWN_CHARACTERS = 60;
  private static final int MAX_UTF8_BYTES_PER_CHARACTER = 4;
  private static final Pattern INDEX = Pattern.compile("\\[(\\d{1,9})]");

  /** A value and its path. */
  public record Located(String path, Value value) {}

  private Values() {}

  /** One short line for people. */
  public static String show(Value value) {
    return switch (value) {
      case Value.Scalar scalar -> scalar.label() == null ? showNumber(scalar) : scalar.label();
      case Value.Text text -> showText(text.utf8());
      case Value.Packed packed -> showCount(packed.size());
      case Value.Sequence sequence -> showCount(sequence.elements().size());
      case Value.Struct _ -> "{…}";
      case Value.Null _ -> "null";
    };
  }

  /**
   * The deepest value that holds the byte, or null if none of the root's fields does. Ranges can
   * overlap, as those of FlatBuffers tables and scattered protobuf repeats do: then the narrowest.
   */
  public static @Nullable Located at(Value.Struct root, long frameOffset) {
    Located found = childAt(root, frameOffset);
    return found == null ? null : new Located(found.path().substring(1), found.value());
  }

  /** The last element that starts by the byte, or 0. Only a guess unless they lie in order. */
  public static int lastStartingBy(Value.Sequence sequence, long frameOffset) {
    int low = 0;
    int high = sequence.elements().size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (sequence.elements().get(middle).offset() <= frameOffset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** Null if there is no such field or element. The empty path is the root's. */
  public static @Nullable Value find(Value.Struct root, String path) {
    return path.isEmpty() ? root : follow(root, "." + path);
  }

  private static @Nullable Located childAt(Value parent, long frameOffset) {
    if (parent instanceof Value.Packed packed) {
      long within = frameOffset - packed.elementsOffset();
      if (within < 0 || within >= packed.elements().byteSize()) {
        return null;
      }
      int index = (int) (within / packed.primitive().sizeBytes());
      return new Located("[" + index + "]", packed.get(index));
    }
    List<Value> children =
        switch (parent) {
          case Value.Struct struct -> struct.values();
          case Value.Sequence sequence -> sequence.elements();
          default -> List.of();
        };
    if (parent instanceof Value.Sequence sequence && !children.isEmpty()) {
      // Elements mostly lie in order, and a hit there saves a pass over a million of them.
      int index = lastStartingBy(sequence, frameOffset);
      Located guess = childAt(children.get(index), frameOffset);
      if (guess != null && !spans(guess.value())) {
        return new Located("[" + index + "]" + guess.path(), guess.value());
      }
    }
    Located best = null;
    for (int i = 0; i < children.size(); i++) {
      Value child = children.get(i);
      if (child.range().contains(frameOffset)) {
        Located deeper = childAt(child, frameOffset);
        Value found = deeper == null ? child : deeper.value();
        if (best == null || isCloser(found, best.value())) {
          String step =
              parent instanceof Value.Struct struct ? "." + struct.names().get(i) : "[" + i + "]";
          best = new Located(deeper == null ? step : step + deeper.path(), found);
        }
      }
    }
    return best;
  }

  /** A message or list may only span the byte, whereas any other value is made of it. */
  private static boolean isCloser(Value value, Value than) {
    return spans(value) == spans(than) ? value.length() < than.length() : spans(than);
  }

  private static boolean spans(Value value) {
    return value instanceof Value.Struct || value instanceof Value.Sequence;
  }

  private static @Nullable Value follow(Value value, String steps) {
    if (steps.isEmpty()) {
      return value;
    }
    if (value instanceof Value.Struct struct) {
      // Matched against the names, not split at dots, since a name may hold any character.
      for (int i = 0; i < struct.names().size(); i++) {
        String name = struct.names().get(i);
        if (steps.startsWith(".") && steps.startsWith(name, 1)) {
          Value found = follow(struct.values().get(i), steps.substring(1 + name.length()));
          if (found != null) {
            return found;
          }
        }
      }
      return null;
    }
    Matcher step = INDEX.matcher(steps);
    if (!step.lookingAt()) {
      return null;
    }
    int index = Integer.parseInt(step.group(1));
    String rest = steps.substring(step.end());
    return switch (value) {
      case Value.Packed packed when index < packed.size() -> follow(packed.get(index), rest);
      case Value.Sequence sequence when index < sequence.elements().size() ->
          follow(sequence.elements().get(index), rest);
      default -> null;
    };
  }

  private static String showNumber(Value.Scalar scalar) {
    long bits = scalar.bits();
    return switch (scalar.primitive()) {
      // Two different bytes must not both read "true".
      case BOOL -> bits == 0 ? "false" : bits == 1 ? "true" : "true (" + bits + ")";
      case UINT64 -> Long.toUnsignedString(bits);
      case FLOAT32 ->
          showDecimal(scalar.asDouble(), Float.toString(Float.intBitsToFloat((int) bits)));
      case FLOAT64 -> showDecimal(scalar.asDouble(), Double.toString(scalar.asDouble()));
      default -> Long.toString(bits);
    };
  }

  private static String showDecimal(double number, String shortest) {
    if (number == 0 || !Double.isFinite(number)) {
      return shortest.replace(".0", "");
    }
    if (Math.abs(number) < 1e-9 || Math.abs(number) >= 1e16) {
      return shortest.replace(".0E", "E").replace('E', 'e');
    }
    return new BigDecimal(shortest).stripTrailingZeros().toPlainString();
  }

  private static String showText(MemorySegment utf8) {
    long enoughBytes =
        Math.min(utf8.byteSize(), (MAX_SHOWN_CHARACTERS + 1L) * MAX_UTF8_BYTES_PER_CHARACTER);
    int[] characters =
        new String(utf8.asSlice(0, enoughBytes).toArray(ValueLayout.JAVA_BYTE), UTF_8)
            .codePoints()
            .toArray();
    var shown = new StringBuilder("\"");
    for (int i = 0; i < Math.min(characters.length, MAX_SHOWN_CHARACTERS); i++) {
      shown.append(showCharacter(characters[i]));
    }
    return shown.append(characters.length > MAX_SHOWN_CHARACTERS ? "…\"" : "\"").toString();
  }

  private static String showCharacter(int character) {
    return switch (character) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          switch (Character.getType(character)) {
            case Character.CONTROL,
                Character.FORMAT,
                Character.LINE_SEPARATOR,
                Character.PARAGRAPH_SEPARATOR ->
                "\\u%04x".formatted(character);
            default -> Character.toString(character);
          };
    };
  }

  private static String showCount(int count) {
    return count == 1 ? "[1 item]" : "[" + count + " items]";
  }
}
