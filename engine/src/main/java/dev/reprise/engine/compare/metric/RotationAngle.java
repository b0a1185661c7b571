package dev.reprise.engine.compare.metric;

import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.mcap.encoding.value.Value;
import java.util.Optional;
import java.util.Set;

/** The angle between two rotations, so that a quaternion equals its negation. */
public record RotationAngle() implements MessageMetric {
  private static final Optional<Bound> BOUND = Bound.threshold("rad");
  private static final Set<String> PARTS = Set.of("x", "y", "z", "w");

  @Override
  public String spelling() {
    return "rotation";
  }

  @Override
  public Optional<Bound> bound() {
    return BOUND;
  }

  @Override
  public boolean suits(Meaning meaning) {
    return meaning == Meaning.QUATERNION;
  }

  @Override
  public String subject() {
    return Meaning.QUATERNION.noun();
  }

  @Override
  public boolean judges(String part) {
    return PARTS.contains(part);
  }

  @Override
  public double measure(String name, Value baseline, Value candidate) {
    return Quaternion.read(baseline).radiansTo(Quaternion.read(candidate));
  }
}
