package dev.reprise.mcap.schema.idl;

import dev.reprise.mcap.schema.idl.IdlType.Extensibility;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The annotations before a definition or member. Those that no layout depends on go unread. */
final class Annotations {
  private final Map<String, Tokens> arguments = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  private Annotations() {}

  static Annotations read(Tokens in) {
    var read = new Annotations();
    while (in.peek(0).equals("@") && !in.peek(1).equals("annotation")) {
      in.expect("@");
      // A following `::` starts the member's type, as in `@key ::m::T`, unless arguments follow.
      String name = in.identifier().toLowerCase(Locale.ROOT);
      while (in.peek(0).equals("::") && in.peek(2).equals("(")) {
        in.expect("::");
        name = name + "::" + in.identifier();
      }
      read.names.add(name);
      if (in.take("(")) {
        if (in.peek(0).equals("value") && in.peek(1).equals("=")) {
          in.expect("value");
          in.expect("=");
        }
        Tokens argument = in.until(")");
        in.expect(")");
        if (!argument.atEnd()) {
          read.arguments.put(name, argument);
        }
      }
    }
    return read;
  }

  boolean has(String name) {
    return names.contains(name);
  }

  /** Whether a switch such as {@code @optional} is there and not given FALSE. */
  boolean isOn(String name) {
    return has(name) && !word(name).equalsIgnoreCase("FALSE");
  }

  @Nullable Tokens argument(String name) {
    Tokens argument = arguments.get(name);
    return argument == null ? null : argument.copy();
  }

  /** The first token of the argument, or nothing. */
  String word(String name) {
    Tokens argument = arguments.get(name);
    return argument == null ? "" : argument.peek(0);
  }

  boolean hashesIds(boolean inherited) {
    return has("autoid") ? !word("autoid").equalsIgnoreCase("SEQUENTIAL") : inherited;
  }

  Extensibility extensibility(Tokens where) {
    String kind = word("extensibility").toLowerCase(Locale.ROOT).replace("_extensibility", "");
    if (has("mutable") || kind.equals("mutable")) {
      return Extensibility.MUTABLE;
    }
    if (has("final") || kind.equals("final")) {
      return Extensibility.FINAL;
    }
    if (has("appendable") || kind.equals("appendable") || kind.equals("extensible")) {
      return Extensibility.APPENDABLE;
    }
    if (has("extensibility")) {
      throw where.error("`@extensibility` takes FINAL, APPENDABLE or MUTABLE, not `" + kind + "`");
    }
    return Extensibility.UNMARKED;
  }
}
