package dev.reprise.engine.base.text;

import java.util.regex.Pattern;

/**
 * What a recording stores in place of a secret: the masked value and 16 bits of its hash. That
 * shows a change, and is too little to confirm a guess.
 */
public final class Fingerprints {
  private static final Pattern STORED = Pattern.compile("(?s)(.*\\*{3}.*) #[0-9a-f]{4}");

  private Fingerprints() {}

  /** The value itself, unless it holds a secret. A stored value stays as it is. */
  public static Object stored(String name, Object value) {
    String text = value.toString();
    String masked = Secrets.maskValue(name, value);
    return masked.equals(text) || STORED.matcher(text).matches()
        ? value
        : "%s #%04x".formatted(masked, (text.hashCode() ^ (text.hashCode() >>> 16)) & 0xffff);
  }

  /** A value, stored or not, as it may be shown. */
  public static String shown(String name, Object value) {
    return STORED.matcher(stored(name, value).toString()).replaceFirst("$1");
  }
}
