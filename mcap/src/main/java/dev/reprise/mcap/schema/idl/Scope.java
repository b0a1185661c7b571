package dev.reprise.mcap.schema.idl;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.schema.FieldType;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.NestedTypes;
import dev.reprise.mcap.schema.Primitive;
import dev.reprise.mcap.schema.SchemaException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A module's view of the declarations. Each is worked out when first used, because a ros2idl schema
 * lists a type before those it holds, and so that an unused one cannot spoil the rest.
 */
final class Scope {
  /** Leaves room for typedefs and expressions in a type of the greatest depth. */
  private static final int MAX_OPEN_STEPS = 4 * NestedTypes.MAX_DEPTH;

  private static final int MAX_INHERITED_MEMBERS = 100_000;

  private static final class Declaration {
    final Tokens text;
    final Supplier<Object> meaning;
    @Nullable Object known;
    boolean open;

    Declaration(Tokens text, Supplier<Object> meaning) {
      this.text = text;
      this.meaning = meaning;
    }
  }

  private static final class Table {
    final Map<String, Declaration> declarations = new LinkedHashMap<>();
    final Map<String, Map<String, Primitive>> integersByModule = new HashMap<>();
    int openSteps;
    int inheritedMembers;
  }

  private final Table table;
  private final @Nullable Scope parent;
  private final String prefix;

  Scope() {
    this(new Table(), null, "");
  }

  private Scope(Table table, @Nullable Scope parent, String prefix) {
    this.table = table;
    this.parent = parent;
    this.prefix = prefix;
  }

  Scope inner(String name) {
    return new Scope(table, this, prefix + name + "::");
  }

  String qualify(String name) {
    return prefix + name;
  }

  Set<String> names() {
    return table.declarations.keySet();
  }

  /**
   * The same text may come twice: ROS repeats its typedefs in every file that needs them.
   *
   * @param meaning gives an {@link IdlType}, or a constant's BigInteger
   */
  void declare(String name, Tokens text, Supplier<Object> meaning) {
    Declaration earlier =
        table.declarations.putIfAbsent(qualify(name), new Declaration(text, meaning));
    if (earlier != null && !earlier.text.words().equals(text.words())) {
      throw text.error("`" + qualify(name) + "` is defined twice, differently");
    }
  }

  /** Notes that a constant of this module, declared as any other, has an integer type. */
  void noteInteger(String name, Primitive type) {
    table.integersByModule.computeIfAbsent(prefix, _ -> new LinkedHashMap<>()).put(name, type);
  }

  /** No frame depends on a constant, so one that cannot be worked out is left out. */
  List<MessageType.Constant> integers() {
    List<MessageType.Constant> constants = new ArrayList<>();
    int openSteps = table.openSteps;
    table
        .integersByModule
        .getOrDefault(prefix, Map.of())
        .forEach(
            (name, type) -> {
              try {
                Tokens text = requireNonNull(table.declarations.get(qualify(name))).text;
                constants.add(
                    new MessageType.Constant(
                        name, new FieldType.Scalar(type), constant(name, text).longValue()));
              } catch (SchemaException unreadable) {
                table.openSteps = openSteps;
              }
            });
    return constants;
  }

  IdlType type(String name, Tokens where) {
    if (lookUp(name, "type", where) instanceof IdlType type) {
      return type;
    }
    throw where.error("`" + name + "` is a constant, not a type");
  }

  BigInteger constant(String name, Tokens where) {
    if (lookUp(name, "constant", where) instanceof BigInteger value) {
      return value;
    }
    throw where.error("`" + name + "` is a type, not a constant");
  }

  /** Every recursion goes through here, so that no text can overflow the stack. */
  <T> T nested(Tokens where, Supplier<T> step) {
    if (table.openSteps == MAX_OPEN_STEPS) {
      throw tooDeep(where);
    }
    table.openSteps++;
    T result = step.get();
    table.openSteps--;
    return result;
  }

  /** Each heir copies its base's members, so a short text could otherwise fill the heap. */
  void countInherited(int members, Tokens where) {
    table.inheritedMembers += members;
    if (table.inheritedMembers > MAX_INHERITED_MEMBERS) {
      throw where.error(
          "the structs inherit more than " + MAX_INHERITED_MEMBERS + " members in all");
    }
  }

  static <T extends IdlType> T checkDepth(T type, Tokens where) {
    if (type.depth() > NestedTypes.MAX_DEPTH) {
      throw tooDeep(where);
    }
    return type;
  }

  static SchemaException tooDeep(Tokens where) {
    return where.error(
        "definitions are nested more than " + NestedTypes.MAX_DEPTH + " levels deep");
  }

  private Object lookUp(String name, String kind, Tokens where) {
    Declaration found = name.startsWith("::") ? table.declarations.get(name.substring(2)) : null;
    for (Scope scope = this; found == null && scope != null; scope = scope.parent) {
      found = table.declarations.get(scope.qualify(name));
    }
    if (found == null) {
      throw where.error("unknown " + kind + " `" + name + "`");
    }
    if (found.known == null) {
      if (found.open) {
        throw where.error(
            "`" + name + "` contains itself; recursive definitions are not supported");
      }
      found.open = true;
      found.known = nested(where, found.meaning);
    }
    return found.known;
  }
}
