package dev.reprise.engine.base.text;

import java.util.regex.Pattern;

/** Quotes text for YAML files that users will keep. */
public final class YamlText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false)$)[A-Za-z_/][\\w/.-]*");

  private YamlText() {}

  /** A key that reads back as exactly this text, in block or flow style. */
  public static String key(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    return '"'
        + Printable.line(text.replace("\\", "\\\\").replace("\"", "\\\"")).replace("\t", "\\t")
        + '"';
  }
}
