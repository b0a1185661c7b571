package dev.reprise.engine.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/**
 * Splits what a program prints into lines, in bounded memory. A line ends at LF, CR or both, and a
 * longer one than the limit is broken into several. Not thread-safe.
 */
public final class Lines extends OutputStream {
  public static final int MAX_LINE_BYTES = 16 << 10;

  /** How far back from the limit a space is looked for, so that a word stays whole. */
  private static final int LONGEST_WORD_BYTES = 2 << 10;

  /** Takes each line without its end. The bytes are valid during the call only. */
  public interface Sink {
    void line(byte[] bytes, int offset, int length) throws IOException;
  }

  private final Sink sink;
  private final byte[] pending;
  private int pendingBytes;
  private boolean afterCarriageReturn;

  public Lines(int maxLineBytes, Sink sink) {
    this.sink = sink;
    pending = new byte[maxLineBytes];
  }

  /** Gives each line as text. */
  public static Lines asText(Consumer<String> log) {
    // Twice the size leaves room for the name in front of a line that was already broken once.
    return new Lines(
        2 * MAX_LINE_BYTES,
        (bytes, offset, length) -> log.accept(new String(bytes, offset, length, UTF_8)));
  }

  /** Gives each line as text, until the stream ends or breaks. */
  public static void relay(InputStream output, Consumer<String> log) {
    try (output;
        Lines lines = asText(log)) {
      output.transferTo(lines);
    } catch (IOException programGone) {
      // Its output ends with it.
    }
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int end = offset + length;
    for (int start = offset; start < end; ) {
      int stop = Ascii.printableEnd(bytes, start, end);
      while (stop < end && bytes[stop] != '\n' && bytes[stop] != '\r') {
        stop = Ascii.printableEnd(bytes, stop + 1, end);
      }
      boolean endsCrLf = afterCarriageReturn && stop == start && bytes[stop] == '\n';
      boolean endsLine = stop < end && !endsCrLf;
      afterCarriageReturn = stop < end && bytes[stop] == '\r';
      if (endsLine && pendingBytes == 0 && stop - start <= pending.length) {
        sink.line(bytes, start, stop - start);
      } else {
        append(bytes, start, stop);
        if (endsLine) {
          emit(pendingBytes);
        }
      }
      start = stop + 1;
    }
  }

  /** Gives the last line, if it has no end. */
  @Override
  public void close() throws IOException {
    if (pendingBytes > 0) {
      emit(pendingBytes);
    }
  }

  private void append(byte[] bytes, int start, int stop) throws IOException {
    for (int from = start; from < stop; ) {
      if (pendingBytes == pending.length) {
        emit(breakPoint());
      }
      int count = Math.min(stop - from, pending.length - pendingBytes);
      System.arraycopy(bytes, from, pending, pendingBytes, count);
      pendingBytes += count;
      from += count;
    }
  }

  /** After the last space, or else before the last character, which may not be whole yet. */
  private int breakPoint() {
    for (int i = pendingBytes; i > Math.max(0, pendingBytes - LONGEST_WORD_BYTES); i--) {
      if (pending[i - 1] == ' ') {
        return i;
      }
    }
    int start = pendingBytes - 1;
    while (start > pendingBytes - 4 && (pending[start] & 0xC0) == 0x80) {
      start--;
    }
    return start;
  }

  private void emit(int length) throws IOException {
    sink.line(pending, 0, length);
    pendingBytes -= length;
    System.arraycopy(pending, length, pending, 0, pendingBytes);
  }
}
