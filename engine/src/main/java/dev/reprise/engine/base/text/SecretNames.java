package dev.reprise.engine.base.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells by its name whether a parameter, an option or a variable holds a secret. */
final class SecretNames {
  /** Every secret name has one of these in it, in some case. */
  static final List<String> STEMS =
      List.of(
          "pass",
          "pwd",
          "psk",
          "secret",
          "token",
          "key",
          "auth",
          "credential",
          "cookie",
          "webhook",
          "signature",
          "sig=",
          "jwt");

  private static final Pattern WORD_BREAK =
      Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
  private static final Pattern SECRET_WORD =
      Pattern.compile(
          "[a-z]*(?:passwords?|passwd|passphrase|passcode|secrets?|token|credentials?)"
              + "|(?:api|access|private|secret|license|auth)keys?"
              + "|pwd|psk|o?auth|authorization|cookie|webhook|signature|sig|jwt");

  /**
   * A name that ends in one of these describes a secret and does not hold it, as {@code
   * token_file}.
   */
  private static final Set<String> ABOUT =
      Set.of(
          "count",
          "dir",
          "enabled",
          "error",
          "exception",
          "file",
          "java",
          "length",
          "method",
          "mode",
          "path",
          "py",
          "rate",
          "size",
          "timeout",
          "topic",
          "type");

  /** After one of these words, "key" or "pass" means no secret, as in {@code low_pass}. */
  private static final Set<String> EVERYDAY =
      Set.of(
          "band", "cache", "first", "frame", "group", "high", "lookup", "low", "map", "multi",
          "public", "render", "second", "single", "sort");

  private SecretNames() {}

  static boolean matches(String name) {
    List<String> words =
        Arrays.stream(WORD_BREAK.split(name, 0))
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    if (words.isEmpty()
        || ABOUT.contains(words.getLast())
        || Set.of("max", "min", "num").contains(words.getFirst())) {
      return false;
    }
    return words.stream().anyMatch(word -> SECRET_WORD.matcher(word).matches())
        || (Set.of("key", "keys", "pass").contains(words.getLast())
            && (words.size() == 1 || !EVERYDAY.contains(words.get(words.size() - 2))));
  }
}
