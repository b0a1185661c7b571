package dev.reprise.engine.base.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells by its name whether a parameter, an option or a variable holds a secret. */
final class SecretNames {
  /** Every secret name has one of these in it, in some case. */
  private static final List<String> STEMS =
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

  /** By the {@link #hash} of three characters, whether a stem may begin with them. */
  private static final boolean[] BEGINS_STEM = new boolean[1 << 15];

  private static final boolean[] IN_NAME = new boolean[128];

  static {
    for (char character = 0; character < IN_NAME.length; character++) {
      IN_NAME[character] = Character.isLetterOrDigit(character) || "_.-".indexOf(character) >= 0;
    }
    for (String stem : STEMS) {
      BEGINS_STEM[hash(hash(hash(0, stem.charAt(0)), stem.charAt(1)), stem.charAt(2))] = true;
    }
  }

  private SecretNames() {}

  /** False if no secret name in the text has a value. Most text is ruled out by its names alone. */
  static boolean mayBeIn(String text) {
    return (mayBeBefore(text, ':') || mayBeBefore(text, '=') || mayBeAnOption(text))
        && hasStem(text);
  }

  /**
   * False if the text has no secret name before this sign, with a quote or a space between or not.
   */
  private static boolean mayBeBefore(String text, char sign) {
    for (int at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
      int end = at;
      while (end > 0 && isSpaceOrQuote(text.charAt(end - 1))) {
        end--;
      }
      int start = end;
      while (start > 0 && isInName(text.charAt(start - 1))) {
        start--;
      }
      if (beginsStem(text, start, end)) {
        return true;
      }
    }
    return false;
  }

  /** False if the text has no secret name after two hyphens. */
  private static boolean mayBeAnOption(String text) {
    int end = 0;
    for (int start = text.indexOf("--"); start >= 0; start = text.indexOf("--", end)) {
      end = start;
      while (end < text.length() && isInName(text.charAt(end))) {
        end++;
      }
      if (beginsStem(text, start, end)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSpaceOrQuote(char character) {
    return character == ' ' || character == '"' || character == '\'';
  }

  private static boolean isInName(char character) {
    return character < IN_NAME.length && IN_NAME[character];
  }

  private static boolean beginsStem(String text, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash(hash, text.charAt(i));
      if (BEGINS_STEM[hash]) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasStem(String text) {
    int hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = hash(hash, text.charAt(i));
      if (BEGINS_STEM[hash]) {
        for (String stem : STEMS) {
          if (text.regionMatches(true, i - 2, stem, 0, stem.length())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Of the last three characters, and the same for both cases of a letter. */
  private static int hash(int earlier, char next) {
    return ((earlier << 5) | (next & 31)) & (BEGINS_STEM.length - 1);
  }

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
