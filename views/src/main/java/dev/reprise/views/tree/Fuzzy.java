package dev.reprise.views.tree;

/** Matches a word whose letters occur in a text in order. Both must be in lower case. */
final class Fuzzy {
  static final int NO_MATCH = Integer.MAX_VALUE;
  private static final int SCATTERED = 3;

  private Fuzzy() {}

  /** Lower is better: a whole part of a name, its start, its middle, then scattered letters. */
  static int cost(String word, String text) {
    int start = text.lastIndexOf(word);
    if (start >= 0) {
      return isBreak(text, start - 1) ? (isBreak(text, start + word.length()) ? 0 : 1) : 2;
    }
    int end = -1;
    for (int letter = 0; letter < word.length(); letter++) {
      end = text.indexOf(word.charAt(letter), end + 1);
      if (end < 0) {
        return NO_MATCH;
      }
    }
    // Going back from the end finds the tightest run of letters that ends there.
    start = end;
    for (int letter = word.length() - 2; letter >= 0; letter--) {
      start = text.lastIndexOf(word.charAt(letter), start - 1);
    }
    return SCATTERED + end + 1 - start - word.length();
  }

  private static boolean isBreak(String text, int index) {
    return index < 0 || index >= text.length() || !Character.isLetterOrDigit(text.charAt(index));
  }
}
