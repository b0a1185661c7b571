package dev.reprise.engine.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class AsciiTest {
  @Test
  void everyByteIsJudgedAtEveryPlace() {
    for (char filling : new char[] {' ', 'm', '~'}) {
      for (int value = 0; value < 256; value++) {
        for (int place = 1; place < 20; place++) {
          byte[] bytes = new byte[21];
          Arrays.fill(bytes, 1, 20, (byte) filling);
          bytes[place] = (byte) value;
          assertThat(Ascii.printableEnd(bytes, 1, 20))
              .isEqualTo(value >= 0x20 && value < 0x7f ? 20 : place);
        }
      }
    }
  }
}
