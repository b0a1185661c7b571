package dev.reprise.engine.compare.requirement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ConditionTest {
  private record Written(String text, double value) {}

  private static Condition.Truth truth(String text, double x) {
    return Condition.parse(text).truth(Map.of("x", x), Condition.Truth.FALSE);
  }

  @Test
  void operatorsBindAsInPython() {
    assertThat(truth("1 + 2 * x - 8 / 4 / 2 <= 10", 3).margin()).isEqualTo(4);
    assertThat(truth("x > 0 or x > 5 and x > 9", 1).holds()).isTrue();
    assertThat(truth("(x > 0 or x > 5) and x > 9", 1).holds()).isFalse();
    assertThat(truth("not x > 5 and (x + 1) * 2 == 4", 1).holds()).isTrue();
    assertThat(truth("0 <= x <= 1", 1.25)).isEqualTo(new Condition.Truth(false, -0.25));
    assertThat(truth("x < 1", 1)).isEqualTo(new Condition.Truth(false, 0));
    assertThat(truth("x == true", 1).holds()).isTrue();
  }

  @Test
  void nanSatisfiesNothing() {
    assertThat(List.of("x < 1", "not x < 1", "x != 1", "!(x < 1 && x > 0)", "hypot(x, 1 / 0) > 0"))
        .noneMatch(text -> truth(text, Double.NaN).holds());
  }

  @Test
  void aMistakeSaysWhatWasExpected() {
    assertThatThrownBy(() -> Condition.parse("x = 1"))
        .hasMessageContaining("a comparison")
        .hasMessageContaining("`=`");
    assertThatThrownBy(() -> Condition.parse("x < 0,5")).hasMessageContaining("found `,`");
    assertThatThrownBy(() -> Condition.parse("sin(x) < 1")).hasMessageContaining("abs, sqrt");
    assertThatThrownBy(() -> Condition.parse("(".repeat(100_000))).hasMessageContaining("at most");
  }

  @Test
  void randomArithmeticHasItsValueAndNotFlipsIt() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      double x = random.nextInt(-9, 10);
      Written term = term(random, 4, x);
      assertThat(truth(term.text() + " >= 0", x).margin())
          .as(term.text())
          .isEqualTo(term.value() + 0.0);
      assertThat(truth("not (" + term.text() + " >= 0)", x).holds()).isEqualTo(term.value() < 0);
    }
  }

  @Test
  void randomTokensParseOrGiveAMessage() {
    Random random = new Random(2);
    List<String> tokens =
        List.of("x", "x", "1", "<", "<", "(", ")", "not", "and", "-", "max", ",", "?");
    int parsed = 0;
    for (int i = 0; i < 5000; i++) {
      String text =
          random
              .ints(random.nextInt(7), 0, tokens.size())
              .mapToObj(tokens::get)
              .collect(joining(" "));
      try {
        assertThat(truth(text, 1).margin()).isNotNaN();
        parsed++;
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageMatching("(expected|unknown function) .*");
      }
    }
    assertThat(parsed).isPositive();
  }

  private static Written term(Random random, int depth, double x) {
    if (depth == 0) {
      int number = random.nextInt(10);
      return random.nextBoolean() ? new Written("x", x) : new Written(number + ".0", number);
    }
    Written one = term(random, depth - 1, x);
    Written other = term(random, random.nextInt(depth), x);
    return switch (random.nextInt(5)) {
      case 0 ->
          new Written("(" + one.text() + "+" + other.text() + ")", one.value() + other.value());
      case 1 ->
          new Written("(" + one.text() + " - " + other.text() + ")", one.value() - other.value());
      case 2 -> new Written(one.text() + "*" + other.text(), one.value() * other.value());
      case 3 -> new Written("-abs(" + one.text() + ")", -Math.abs(one.value()));
      default ->
          new Written(
              "min(" + one.text() + ", " + other.text() + ")",
              Math.min(one.value(), other.value()));
    };
  }
}
