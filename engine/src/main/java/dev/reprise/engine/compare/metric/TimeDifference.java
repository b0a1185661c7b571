package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.encoding.value.Value;
import java.util.Optional;

/** How far two stamps or durations are apart, with seconds and their fraction taken together. */
public record TimeDifference() implements MessageMetric {
  private static final Optional<Bound> BOUND = Bound.threshold("s");

  @Override
  public String spelling() {
    return "time";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public boolean suits(Meaning meaning) {
    return meaning == Meaning.TIME;
  }

  @Override
  public String subject() {
    return "a stamp or duration (a single integer needs its unit in its name, as in stamp_ns)";
  }

  @Override
  public boolean judges(String part) {
    return part.isEmpty() || Times.isPart(part);
  }

  @Override
  public double measure(String name, Value baseline, Value candidate) {
    return Times.seconds(name, baseline)
        .flatMap(one -> Times.seconds(name, candidate).map(one::subtract))
        .map(difference -> difference.abs().doubleValue())
        .orElse(Double.NaN);
  }
}
