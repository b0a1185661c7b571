package dev.reprise.engine.workspace.build;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.apache.commons.text.StringEscapeUtils;

/** How message types and fields are spelled in Java. Nodes depend on this, so it never changes. */
final class JavaNames {
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[^_])_+([^_])");

  /** What a message or its builder already has. */
  static final Set<String> TAKEN_METHODS =
      Set.of(
          "build",
          "builder",
          "toBuilder",
          "copy",
          "clone",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait");

  private JavaNames() {}

  /** {@code pkg/Type} is {@code pkg.msg.Type}; a bare name is in {@code workspace.msg}. */
  static String messageClass(String typeName) {
    int slash = typeName.indexOf('/');
    String rosPackage = slash < 0 ? "workspace" : typeName.substring(0, slash);
    return unused(rosPackage, Set.of())
        + ".msg."
        + unused(typeName.substring(slash + 1), Set.of("Builder"));
  }

  static String camelCase(String fieldName) {
    return WORD_BREAK
        .matcher(fieldName)
        .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));
  }

  /** The name, with underscores added until it is neither a keyword nor taken. */
  static String unused(String wanted, Set<String> taken) {
    String name = wanted.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
    while (SourceVersion.isKeyword(name) || taken.contains(name)) {
      name += "_";
    }
    return name;
  }

  static String literal(String text) {
    return '"' + StringEscapeUtils.escapeJava(text) + '"';
  }
}
