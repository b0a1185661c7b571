package dev.reprise.engine.compare.metric;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** One key of a metric other than its bound. Files and forms are read and written through these. */
public sealed interface Setting {
  String key();

  /** The value as a tolerance file has it. */
  String text();

  /**
   * @param value NaN where it is not set
   * @param set gives the metric with another value
   */
  record Amount(String key, Range range, boolean required, double value, DoubleFunction<Metric> set)
      implements Setting {
    @Override
    public String text() {
      return Double.isNaN(value) ? "" : Rule.number(value);
    }
  }

  /**
   * @param set gives the metric with another of the words
   */
  record Choice(String key, List<String> words, String text, Function<String, Metric> set)
      implements Setting {
    static <E extends Enum<E>> Choice of(String key, E value, Function<E, Metric> set) {
      List<E> constants = List.of(value.getDeclaringClass().getEnumConstants());
      List<String> words = constants.stream().map(Metrics::spelling).toList();
      return new Choice(
          key,
          words,
          Metrics.spelling(value),
          word -> set.apply(constants.get(words.indexOf(word))));
    }
  }
}
