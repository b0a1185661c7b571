package dev.reprise.engine.workspace.cpp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * C++ spellings, which are ROS 2's where it has one. Nodes depend on them, so they never change.
 */
public final class CppNames {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[^_])(?=[A-Z][a-z])");

  /** The keywords up to C++23, and the macros that nearly every program has. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
          char16_t char32_t class co_await co_return co_yield compl concept const const_cast
          consteval constexpr constinit continue decltype default delete do double dynamic_cast
          else enum explicit export extern false float for friend goto if inline int long mutable
          namespace new noexcept not not_eq nullptr operator or or_eq private protected public
          register reinterpret_cast requires return short signed sizeof static static_assert
          static_cast struct switch template this thread_local throw true try typedef typeid
          typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
          errno i386 linux stderr stdin stdout unix EOF INFINITY NAN NULL
          """
              .split("\\s+", 0));

  private CppNames() {}

  /** {@code sensor_msgs/LaserScan} is in {@code sensor_msgs/msg/laser_scan.hpp}. */
  public static String header(String typeName) {
    String words = WORD_START.matcher(bareName(typeName)).replaceAll("_");
    return identifier(packageOf(typeName))
        + "/msg/"
        + identifier(words).toLowerCase(Locale.ROOT)
        + ".hpp";
  }

  static String namespace(String typeName) {
    return claim(packageOf(typeName), new HashSet<>()) + "::msg";
  }

  static String struct(String typeName) {
    return claim(bareName(typeName), new HashSet<>());
  }

  static String qualified(String typeName) {
    return "::" + namespace(typeName) + "::" + struct(typeName);
  }

  /** Adds underscores until the name is neither reserved nor taken, and marks it as taken. */
  static String claim(String wanted, Set<String> taken) {
    String name = identifier(wanted);
    while (RESERVED.contains(name) || !taken.add(name)) {
      name += "_";
    }
    return name;
  }

  /** Octal escapes have a fixed length, and a question mark could start a trigraph. */
  static String quote(String text) {
    StringBuilder literal = new StringBuilder("\"");
    for (byte next : text.getBytes(UTF_8)) {
      boolean isPlain = next >= ' ' && next <= '~' && "\"\\?".indexOf(next) < 0;
      literal.append(
          isPlain ? Character.toString(next) : "\\%03o".formatted(Byte.toUnsignedInt(next)));
    }
    return literal + "\"";
  }

  private static String identifier(String name) {
    return name.replaceAll("\\W", "_").replaceFirst("^(?=[\\d_])", "f");
  }

  private static String packageOf(String typeName) {
    int slash = typeName.indexOf('/');
    return slash < 0 ? "workspace" : typeName.substring(0, slash);
  }

  private static String bareName(String typeName) {
    return typeName.substring(typeName.indexOf('/') + 1);
  }
}
