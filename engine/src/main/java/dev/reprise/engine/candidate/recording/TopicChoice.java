package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which topics a diff compares.
 *
 * @param candidateNames for every topic of either recording, by its name in the baseline
 * @param chosen those that are compared, in order
 */
record TopicChoice(SortedMap<String, String> candidateNames, List<String> chosen) {

  static TopicChoice of(DiffRequest request, Source baseline, Source candidate) {
    SortedMap<String, String> names = new TreeMap<>();
    request.renames().forEach((from, to) -> names.putAll(renamed(from, to, baseline, candidate)));
    Set<String> claimed = new HashSet<>(names.values());
    if (claimed.size() < names.size()) {
      throw RepriseException.refused("--map gives two topics the same name in " + candidate.name());
    }
    // Within one recording, every topic that is not mapped would be compared with itself.
    if (!names.isEmpty() && isSameFile(request.baseline(), request.candidate())) {
      Set<String> mapped = Set.copyOf(names.keySet());
      baseline.topics().forEach(topic -> names.putIfAbsent(topic, topic));
      return new TopicChoice(names, select(request, mapped, "--map"));
    }
    for (String topic :
        Stream.concat(baseline.topics().stream(), candidate.topics().stream()).toList()) {
      boolean renamedAway = names.containsKey(topic) && !topic.equals(names.get(topic));
      boolean clash =
          renamedAway
              ? !claimed.contains(topic) && candidate.frames(topic) > 0
              : claimed.contains(topic) && baseline.frames(topic) > 0 && !names.containsKey(topic);
      if (clash
          && request.excluded().stream()
              .noneMatch(pattern -> new TopicPattern(pattern).matches(topic))) {
        throw RepriseException.refused(
            "--map leaves the topic "
                + topic
                + " of "
                + (renamedAway ? candidate : baseline).name()
                + " with nothing to be compared with. Map it too");
      }
      if (!claimed.contains(topic)) {
        names.putIfAbsent(topic, topic);
      }
    }
    return new TopicChoice(
        names, select(request, names.keySet(), baseline.name() + " or " + candidate.name()));
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + one + " and " + other, failure);
    }
  }

  private static List<String> select(DiffRequest request, Set<String> topics, String where) {
    Set<String> chosen =
        new TreeSet<>(
            request.topics().isEmpty()
                ? topics
                : TopicPattern.select(request.topics(), topics, where));
    // A shared list of exclusions need not all occur in these two recordings.
    request.excluded().forEach(pattern -> chosen.removeIf(new TopicPattern(pattern)::matches));
    return List.copyOf(chosen);
  }

  String candidateName(String topic) {
    return candidateNames.getOrDefault(topic, topic);
  }

  Map<String, String> renames() {
    Map<String, String> renames = new TreeMap<>(candidateNames);
    renames.entrySet().removeIf(names -> names.getKey().equals(names.getValue()));
    return renames;
  }

  List<String> leftOut() {
    Set<String> compared = chosen.stream().map(this::candidateName).collect(Collectors.toSet());
    return candidateNames.keySet().stream()
        .filter(topic -> !compared.contains(candidateName(topic)))
        .toList();
  }

  /** Two names that both end in a slash rename a whole namespace. */
  private static Map<String, String> renamed(
      String from, String to, Source baseline, Source candidate) {
    Map<String, String> names = new HashMap<>();
    if (from.endsWith("/") && to.endsWith("/")) {
      baseline.topics().stream()
          .filter(
              topic ->
                  topic.startsWith(from)
                      && candidate.topics().contains(to + topic.substring(from.length())))
          .forEach(topic -> names.put(topic, to + topic.substring(from.length())));
      if (names.isEmpty()) {
        throw RepriseException.refused(
            "--map "
                + from
                + "="
                + to
                + " joins no topic of "
                + baseline.name()
                + " to one of "
                + candidate.name());
      }
      return names;
    }
    require(from, baseline);
    require(to, candidate);
    return Map.of(from, to);
  }

  private static void require(String topic, Source source) {
    if (!source.topics().contains(topic)) {
      throw RepriseException.refused(
          "--map takes BASELINE_TOPIC=CANDIDATE_TOPIC, and "
              + source.name()
              + " has no topic '"
              + topic
              + "'"
              + Suggestions.didYouMean(topic, source.topics()));
    }
  }
}
