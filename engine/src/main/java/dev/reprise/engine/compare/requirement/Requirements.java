package dev.reprise.engine.compare.requirement;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * A tolerance file's {@code signals} and {@code checks}.
 *
 * @param signals by name; every signal that a requirement reads is among them
 */
public record Requirements(Map<String, Signal> signals, List<Requirement> all) {
  public static final Requirements NONE = new Requirements(Map.of(), List.of());

  /** The topics that any requirement reads. */
  public List<String> topics() {
    return all.stream().flatMap(one -> topicsOf(one).stream()).distinct().toList();
  }

  public List<String> topicsOf(Requirement requirement) {
    return requirement instanceof Requirement.MaxGap gap
        ? List.of(gap.topic())
        : requirement.signals().stream()
            .map(name -> requireNonNull(signals.get(name)).topic())
            .distinct()
            .toList();
  }
}
