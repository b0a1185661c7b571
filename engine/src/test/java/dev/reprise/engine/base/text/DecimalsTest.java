package dev.reprise.engine.base.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalsTest {
  @ParameterizedTest
  @CsvSource({
    "0.42857142857142855, 0.5, 0.4286",
    "0.5000012345, 0.5, 0.5000012",
    "0.30000000000000004, 0.3, 0.30000000000000004",
    "1700000000.123456, 1700000000.5, 1700000000.12",
    "123456.789, 0, 123457",
    "1.23456789E-9, 0, 1.235e-9",
    "18446744073709551615, 3, 18446744073709551615",
    "0.123456789, NaN, 0.123456789",
    "\"0.123456789\", \"1\", \"0.123456789\""
  })
  void roundsAValueToWhatTellsItFromAnother(String value, String other, String shown) {
    assertThat(Decimals.apartFrom(value, other)).isEqualTo(shown);
  }

  @Property(tries = 500, seed = "15")
  void roundingKeepsTheOrderOfTwoValues(
      @ForAll @LongRange(min = -1_000_000_000_000L, max = 1_000_000_000_000L) long sevenths,
      @ForAll @IntRange(min = 0, max = 60) int bits) {
    double low = sevenths / 7e6;
    double high = low + Math.scalb(Math.ulp(low), bits);

    assertThat(Double.parseDouble(Decimals.apartFrom(low, high)))
        .isLessThan(Double.parseDouble(Decimals.apartFrom(high, low)));
  }
}
