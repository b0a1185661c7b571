package dev.reprise.mcap.schema.yaml;

import java.util.regex.Pattern;

/** The type that YAML 1.2's core schema gives a scalar. */
enum ScalarKind {
  NULL("|~|null|Null|NULL"),
  BOOLEAN("true|True|TRUE|false|False|FALSE"),
  INTEGER("[-+]?[0-9]++|0o[0-7]++|0x[0-9a-fA-F]++"),
  FLOAT(
      "[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)"),
  TEXT("(?s).*");

  private final Pattern spelling;

  ScalarKind(String spelling) {
    this.spelling = Pattern.compile(spelling);
  }

  boolean accepts(String text) {
    return spelling.matcher(text).matches();
  }

  static ScalarKind ofUnquoted(String text) {
    for (ScalarKind kind : values()) {
      if (kind.accepts(text)) {
        return kind;
      }
    }
    return TEXT;
  }
}
