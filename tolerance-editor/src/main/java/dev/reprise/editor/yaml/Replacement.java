package dev.reprise.editor.yaml;

/** New text for the chars from {@code start} up to {@code end}. */
public record Replacement(int start, int end, String text) {

  /** The shortest one that turns one text into the other. */
  public static Replacement between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
      tail++;
    }
    return new Replacement(
        head, before.length() - tail, after.substring(head, after.length() - tail));
  }

  String applyTo(String whole) {
    return whole.substring(0, start) + text + whole.substring(end);
  }
}
