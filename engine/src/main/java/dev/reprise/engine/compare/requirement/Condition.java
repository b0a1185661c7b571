package dev.reprise.engine.compare.requirement;

import java.util.Map;
import java.util.stream.Stream;

/**
 * Comparisons of signals, joined by "and" and "or". A "not" is moved into the comparisons, so NaN
 * satisfies neither a comparison nor its opposite.
 */
public sealed interface Condition {
  record Comparison(Term left, Relation relation, Term right) implements Condition {}

  record Both(Condition one, Condition other) implements Condition {}

  record Either(Condition one, Condition other) implements Condition {}

  /**
   * @param margin as in signal temporal logic: how far the signals are from changing the truth.
   *     Minus infinity for NaN
   */
  record Truth(boolean holds, double margin) {
    static final Truth TRUE = new Truth(true, Double.POSITIVE_INFINITY);
    static final Truth FALSE = new Truth(false, Double.NEGATIVE_INFINITY);
  }

  enum Relation {
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    EQUAL("=="),
    UNEQUAL("!=");

    final String spelling;

    Relation(String spelling) {
      this.spelling = spelling;
    }

    private Relation opposite() {
      return switch (this) {
        case LESS -> AT_LEAST;
        case AT_MOST -> GREATER;
        case GREATER -> AT_MOST;
        case AT_LEAST -> LESS;
        case EQUAL -> UNEQUAL;
        case UNEQUAL -> EQUAL;
      };
    }

    private Truth between(double left, double right) {
      if (Double.isNaN(left) || Double.isNaN(right)) {
        return Truth.FALSE;
      }
      // Two equal infinities have no difference.
      double excess = left == right ? 0 : left - right;
      return switch (this) {
        case LESS -> new Truth(left < right, 0 - excess);
        case AT_MOST -> new Truth(left <= right, 0 - excess);
        case GREATER -> new Truth(left > right, excess);
        case AT_LEAST -> new Truth(left >= right, excess);
        case EQUAL -> new Truth(left == right, 0 - Math.abs(excess));
        case UNEQUAL -> new Truth(left != right, Math.abs(excess));
      };
    }
  }

  /**
   * @throws IllegalArgumentException with a message for the user, if the text is no condition
   */
  static Condition parse(String text) {
    return ConditionParser.onSignals(text).parse();
  }

  /** As {@link #parse}, where each signal is a field's path, such as {@code poses[0].x}. */
  static Condition parseOnFields(String text) {
    return ConditionParser.onFields(text).parse();
  }

  /**
   * @param ifUnknown the truth of a comparison that reads a signal which has no value yet
   */
  default Truth truth(Map<String, Double> signals, Truth ifUnknown) {
    return switch (this) {
      case Comparison(Term left, Relation relation, Term right) -> {
        Truth truth = relation.between(left.value(signals), right.value(signals));
        yield truth.equals(Truth.FALSE) && !signals().allMatch(signals::containsKey)
            ? ifUnknown
            : truth;
      }
      case Both(Condition one, Condition other) -> {
        Truth first = one.truth(signals, ifUnknown);
        Truth second = other.truth(signals, ifUnknown);
        yield new Truth(first.holds() && second.holds(), Math.min(first.margin(), second.margin()));
      }
      case Either(Condition one, Condition other) -> {
        Truth first = one.truth(signals, ifUnknown);
        Truth second = other.truth(signals, ifUnknown);
        yield new Truth(first.holds() || second.holds(), Math.max(first.margin(), second.margin()));
      }
    };
  }

  default Condition negated() {
    return switch (this) {
      case Comparison(Term left, Relation relation, Term right) ->
          new Comparison(left, relation.opposite(), right);
      case Both(Condition one, Condition other) -> new Either(one.negated(), other.negated());
      case Either(Condition one, Condition other) -> new Both(one.negated(), other.negated());
    };
  }

  default Stream<String> signals() {
    return switch (this) {
      case Comparison(Term left, Relation _, Term right) ->
          Stream.concat(left.signals(), right.signals());
      case Both(Condition one, Condition other) -> Stream.concat(one.signals(), other.signals());
      case Either(Condition one, Condition other) -> Stream.concat(one.signals(), other.signals());
    };
  }
}
