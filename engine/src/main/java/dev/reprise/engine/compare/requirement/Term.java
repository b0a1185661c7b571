package dev.reprise.engine.compare.requirement;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Arithmetic on signals. */
public sealed interface Term {
  record Constant(double value) implements Term {}

  record Named(String signal) implements Term {}

  record Applied(Operation operation, List<Term> operands) implements Term {}

  enum Operation {
    ADD(2),
    SUBTRACT(2),
    MULTIPLY(2),
    DIVIDE(2),
    NEGATE(1),
    ABS(1),
    SQRT(1),
    MIN(2),
    MAX(2),
    HYPOT(2);

    /** Those that are written by name, as in {@code abs(v)}. */
    static final List<Operation> FUNCTIONS = List.of(ABS, SQRT, MIN, MAX, HYPOT);

    final int operands;

    Operation(int operands) {
      this.operands = operands;
    }

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }

    private double apply(double first, double second) {
      return switch (this) {
        case ADD -> first + second;
        case SUBTRACT -> first - second;
        case MULTIPLY -> first * second;
        case DIVIDE -> first / second;
        case NEGATE -> -first;
        case ABS -> Math.abs(first);
        case SQRT -> Math.sqrt(first);
        case MIN -> Math.min(first, second);
        case MAX -> Math.max(first, second);
        // The library's gives infinity for an infinity and a NaN.
        case HYPOT ->
            Double.isNaN(first) || Double.isNaN(second) ? Double.NaN : Math.hypot(first, second);
      };
    }
  }

  /** NaN if a signal in it has no value yet. */
  default double value(Map<String, Double> signals) {
    return switch (this) {
      case Constant constant -> constant.value();
      case Named named -> signals.getOrDefault(named.signal(), Double.NaN);
      case Applied(Operation operation, List<Term> operands) ->
          operation.apply(
              operands.getFirst().value(signals),
              operands.size() > 1 ? operands.getLast().value(signals) : 0);
    };
  }

  default Stream<String> signals() {
    return switch (this) {
      case Constant _ -> Stream.empty();
      case Named named -> Stream.of(named.signal());
      case Applied applied -> applied.operands().stream().flatMap(Term::signals);
    };
  }
}
