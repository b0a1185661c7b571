package dev.reprise.engine.base.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes a table row by row, so that its numbers read back exactly and its text never runs. */
public final class CsvWriter implements Closeable {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /**
   * Where a spreadsheet could see the start of a formula. One that expects another separator
   * ignores our quotes, and so begins a cell after each semicolon, tab and line end.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[ \"]*+[=+\\-@＝＋－＠])|^(?=[\\t\\r\\n])");

  private final Writer out;

  /**
   * @param out should be buffered, and is closed with this writer
   */
  public CsvWriter(Writer out, List<String> columns) throws IOException {
    this.out = out;
    row(columns.toArray());
  }

  /**
   * @param cells a {@link Number} is written with all its digits, null as an empty cell, and all
   *     else as text. Text that could be taken for a formula gets an apostrophe before it.
   */
  public void row(@Nullable Object... cells) throws IOException {
    for (int i = 0; i < cells.length; i++) {
      switch (cells[i]) {
        case null -> out.write(i == 0 ? "" : ",");
        case Number number -> out.append(i == 0 ? "" : ",").write(digits(number));
        case Object text -> FORMAT.print(inert(text.toString()), out, i == 0);
      }
    }
    FORMAT.println(out);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private static String digits(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    double value = number.doubleValue();
    return Double.isInfinite(value) ? (value > 0 ? "inf" : "-inf") : number.toString();
  }

  /** A NUL is spelled out, because readers end the cell there or drop it. */
  private static String inert(String text) {
    return FORMULA.matcher(text.replace("\0", "\\u0000")).replaceAll("'");
  }
}
