package dev.reprise.views.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.Recording;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The start of an attachment, as text or as hex. */
final class Preview {
  static final int MAX_TEXT_BYTES = 64 << 10;
  private static final int MAX_HEX_BYTES = 4 << 10;
  private static final int HEX_ROW_BYTES = 16;

  /** An attachment can only be read whole. */
  private static final int MAX_READ_BYTES = 64 << 20;

  private Preview() {}

  static Content read(Recording recording, Attachment attachment) {
    String about =
        String.format(Locale.ROOT, "%,d bytes", attachment.sizeBytes())
            + (attachment.mediaType().isEmpty()
                ? ""
                : " · " + Printable.line(attachment.mediaType()));
    if (attachment.sizeBytes() > MAX_READ_BYTES) {
      return Content.remark(
          about + " · too large to preview; the limit is " + (MAX_READ_BYTES >> 20) + " MiB");
    }
    byte[] bytes = recording.attachment(attachment.name()).orElseThrow();
    String text = new String(bytes, 0, Math.min(bytes.length, MAX_TEXT_BYTES), UTF_8);
    // The cut may split the last character.
    boolean binary =
        text.chars()
            .limit(text.length() - (bytes.length > MAX_TEXT_BYTES ? 1L : 0L))
            .anyMatch(character -> character == 0 || character == 0xfffd);
    int shownBytes = Math.min(bytes.length, binary ? MAX_HEX_BYTES : MAX_TEXT_BYTES);
    return new Content(
        List.of(),
        binary ? hex(bytes, shownBytes) : Printable.block(text, ""),
        about
            + (binary ? " · not text" : "")
            + (shownBytes < bytes.length
                ? String.format(Locale.ROOT, " · showing the first %,d", shownBytes)
                : ""));
  }

  private static String hex(byte[] bytes, int length) {
    return IntStream.iterate(0, row -> row < length, row -> row + HEX_ROW_BYTES)
        .mapToObj(
            row ->
                "%08x  %s"
                    .formatted(
                        row,
                        HexFormat.ofDelimiter(" ")
                            .formatHex(bytes, row, Math.min(length, row + HEX_ROW_BYTES))))
        .collect(joining("\n"));
  }
}
