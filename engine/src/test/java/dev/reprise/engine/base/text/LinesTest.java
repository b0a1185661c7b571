package dev.reprise.engine.base.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class LinesTest {
  private static List<String> split(String text, int maxLineBytes, int writeBytes)
      throws IOException {
    List<String> found = new ArrayList<>();
    byte[] bytes = text.getBytes(UTF_8);
    try (Lines lines =
        new Lines(
            maxLineBytes,
            (line, offset, length) -> found.add(new String(line, offset, length, UTF_8)))) {
      for (int start = 0; start < bytes.length; start += writeBytes) {
        lines.write(bytes, start, Math.min(writeBytes, bytes.length - start));
      }
    }
    return found;
  }

  @Property(seed = "14", tries = 300)
  void linesEndWhereTheyDoInAStringHoweverTheyAreWritten(
      @ForAll @Chars({'a', 'é', '\r', '\n'}) @StringLength(max = 30) String text,
      @ForAll @IntRange(min = 1, max = 9) int writeBytes)
      throws IOException {
    assertThat(split(text, 64, writeBytes)).isEqualTo(text.lines().toList());
  }

  @Property(seed = "14", tries = 300)
  void aLongLineIsBrokenBetweenCharactersAndLosesNone(
      @ForAll @Chars({'a', 'é', '€', ' '}) @StringLength(max = 200) String text,
      @ForAll @IntRange(min = 1, max = 50) int writeBytes)
      throws IOException {
    List<String> lines = split(text, 16, writeBytes);
    assertThat(lines).allMatch(line -> line.getBytes(UTF_8).length <= 16);
    assertThat(String.join("", lines)).isEqualTo(text);
    assertThat(split(text + "\n", 16, 1000)).isEqualTo(text.isEmpty() ? List.of("") : lines);
  }
}
