package dev.reprise.editor.yaml;

/**
 * A file's text with its byte order mark and line ends, which an editor neither shows nor loses.
 */
public record SourceText(String raw) {
  public static final SourceText EMPTY = new SourceText("");
  private static final String BOM = "\uFEFF";

  /** Without the mark, and with a line feed for every line end. */
  public String shown() {
    return raw.substring(bomLength()).replace("\r\n", "\n").replace('\r', '\n');
  }

  /** Changes only the stretch that differs. New lines end as the file's do. */
  public SourceText withShown(String edited) {
    Replacement change = Replacement.between(shown(), edited);
    String lineEnd = raw.contains("\r\n") ? "\r\n" : "\n";
    return new SourceText(
        new Replacement(
                rawOffset(change.start()),
                rawOffset(change.end()),
                change.text().replace("\n", lineEnd))
            .applyTo(raw));
  }

  private int rawOffset(int shownOffset) {
    int offset = bomLength();
    for (int i = 0; i < shownOffset; i++) {
      offset += raw.startsWith("\r\n", offset) ? 2 : 1;
    }
    return offset;
  }

  private int bomLength() {
    return raw.startsWith(BOM) ? 1 : 0;
  }
}
