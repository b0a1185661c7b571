package dev.reprise.engine.base.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;

class CsvWriterTest {
  @Test
  void writesNumbersWholeAndUnquoted() throws IOException {
    assertEquals(
        "-1.5,0.1,NaN,-inf,,18446744073709551615,-9223372036854775808,0.000000001\n",
        row(
            -1.5,
            0.1f,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            null,
            new BigInteger("18446744073709551615"),
            Long.MIN_VALUE,
            BigDecimal.valueOf(1, 9)));
  }

  @Test
  void marksOnlyTextThatASpreadsheetWouldRun() throws IOException {
    assertEquals("'=1+1,'-x,a-b,\"a,b\",a;'@b\n", row("=1+1", "-x", "a-b", "a,b", "a;@b"));
  }

  @Property(tries = 300, seed = "1")
  void textStaysOneCellAndStartsNoFormula(
      @ForAll @Chars({'=', '+', '-', '@', ',', ';', '"', ' ', '\t', '\r', '\n', 'a'}) String text)
      throws IOException {
    List<String> cells =
        CSVFormat.RFC4180.parse(new StringReader(row(1, text, 2))).getRecords().getFirst().toList();
    assertEquals(List.of("1", text, "2"), cells.stream().map(c -> c.replace("'", "")).toList());
    assertFalse(cells.get(1).matches("(?s)(.*[;\t\r\n])?[ \"]*[=+@-].*"), cells.get(1));
  }

  private static String row(Object... cells) throws IOException {
    StringWriter out = new StringWriter();
    try (CsvWriter csv = new CsvWriter(out, List.of("h"))) {
      csv.row(cells);
    }
    return out.toString().substring("h\n".length());
  }
}
