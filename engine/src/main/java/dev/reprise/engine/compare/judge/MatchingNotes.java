package dev.reprise.engine.compare.judge;

import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.MatchingUsed;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.compare.verdict.SchemaChange;
import dev.reprise.engine.meaning.Times;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Names what passed because of matching, or of what the types say is the same. */
final class MatchingNotes {
  private static final String UNLESS_STRICT = "; --strict-bytes fails this";

  private MatchingNotes() {}

  static List<String> of(Totals.Topic topic, Predicate<SchemaChange> isJudgedByRule) {
    MatchingUsed used = topic.matchingUsed();
    Matching matching = used.matching();
    List<String> notes = new ArrayList<>();
    StreamMatch streams = matching.streams();
    if (streams != null && used.crossing() != null) {
      notes.add(
          "its streams are paired "
              + streams.describe()
              + ", and "
              + used.crossing().crossedFrames()
              + " frame(s) came in another order"
              + (streams instanceof StreamMatch.ByElements ? UNLESS_STRICT : ""));
    }
    Map<String, List<String>> arraysByFinding = new LinkedHashMap<>();
    used.reorderedFrames()
        .forEach(
            (array, frames) -> {
              ArrayMatch match = matchOf(array, matching);
              arraysByFinding
                  .computeIfAbsent(
                      match.describe()
                          + ", and did not pair by index in "
                          + frames
                          + " frame(s)"
                          + (match.implied() ? UNLESS_STRICT : ""),
                      _ -> new ArrayList<>())
                  .add("'" + array + "'");
            });
    arraysByFinding.forEach(
        (finding, arrays) ->
            notes.add("the elements of " + String.join(", ", arrays) + " are matched " + finding));
    if (matching.acrossRosVersions()
        && topic.fieldsSeen().stream()
            .anyMatch(field -> Times.isPart(FieldNames.names(field).getLast()))) {
      notes.add(
          "ROS 1's nsec is compared with ROS 2's nanosec, and a header's seq is left out"
              + UNLESS_STRICT);
    }
    topic.schemaChanges().stream()
        .filter(isJudgedByRule)
        .forEach(
            change ->
                notes.add(
                    "field '"
                        + change.field()
                        + "' was "
                        + change.describe()
                        + ", and is judged by its rule"
                        + UNLESS_STRICT));
    return notes.stream().map(note -> topic.name() + ": " + note).toList();
  }

  /** An array with no match of its own follows one beside it. */
  private static ArrayMatch matchOf(String array, Matching matching) {
    Map<String, ArrayMatch> beside = new ArrayKeys(matching).inMessage(FieldNames.parent(array));
    return Stream.concat(
            Stream.ofNullable(beside.get(FieldNames.names(array).getLast())),
            beside.values().stream()
                .filter(
                    match ->
                        match instanceof ArrayMatch.Parallel
                            || match instanceof ArrayMatch.OfBoxes))
        .findFirst()
        .orElseThrow();
  }
}
