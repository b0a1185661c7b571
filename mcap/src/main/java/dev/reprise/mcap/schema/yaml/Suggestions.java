package dev.reprise.mcap.schema.yaml;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Offers the names that a misspelt one may stand for. */
public final class Suggestions {
  private record Candidate(String name, int distance) {}

  private Suggestions() {}

  /** Either nothing or {@code " (did you mean `a`, `b`?)"}, the nearest name first. */
  public static String didYouMean(String typed, Collection<String> known) {
    var distance = new LevenshteinDistance(Math.max(2, Math.ceilDiv(typed.length(), 3)));
    String near =
        known.stream()
            .distinct()
            .map(name -> new Candidate(name, distance.apply(typed, name)))
            .filter(candidate -> candidate.distance() >= 0)
            .sorted(Comparator.comparingInt(Candidate::distance).thenComparing(Candidate::name))
            .map(candidate -> "`" + candidate.name() + "`")
            .collect(joining(", "));
    return near.isEmpty() ? "" : " (did you mean " + near + "?)";
  }
}
