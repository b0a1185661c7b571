package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.verdict.FieldNames;
import dev.reprise.engine.meaning.CloudPoints;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Paths through the matched arrays of one topic. Where elements have keys, a path names them by
 * those, as {@code objects[id=7].x} does, and so means the same in both runs. Elsewhere it has the
 * number of the pair, which is the element's index in the baseline.
 */
public record ArrayKeys(Matching matching) {
  public static final ArrayKeys NONE = new ArrayKeys(Matching.BY_POSITION);

  private static final Pattern ELEMENT =
      Pattern.compile("\\[(?:(\\d{1,9})|([^\\[\\]=][^\\]=]*=[^\\]]*))]");
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"");

  /** The path without indexes or keys, as a tolerance file names the field. */
  public static String fieldOf(String path) {
    return ELEMENT.matcher(path).replaceAll("");
  }

  /** Whether the path names some element by a key. */
  public static boolean hasKey(String path) {
    return ELEMENT.matcher(path).results().anyMatch(element -> element.group(2) != null);
  }

  /** The fields of which the path names an element. */
  public static List<String> arraysIn(String path) {
    return ELEMENT
        .matcher(path)
        .results()
        .map(element -> fieldOf(path.substring(0, element.start())))
        .toList();
  }

  /** Null if the message has no such value. The path may name elements by index or by key. */
  public static @Nullable Value find(Value.Struct root, String path) {
    Value found = findByIndex(root, path);
    for (Matcher element = ELEMENT.matcher(path); found == null && element.find(); ) {
      if (element.group(2) != null) {
        String array = path.substring(0, element.start());
        int index = indexOf(root, array, element);
        if (index >= 0) {
          return find(root, array + "[" + index + "]" + path.substring(element.end()));
        }
      }
    }
    return found;
  }

  /** In a cloud's data, an index counts points. */
  private static @Nullable Value findByIndex(Value.Struct root, String path) {
    int data = ("." + path).lastIndexOf("." + Meaning.DATA + "[");
    CloudPoints cloud =
        data < 0
            ? null
            : CloudPoints.of(data == 0 ? root : Values.find(root, path.substring(0, data - 1)))
                .orElse(null);
    return cloud == null
        ? Values.find(root, path)
        : Values.find(
            new Value.Struct(List.of(Meaning.DATA), List.of(cloud.asArray()), 0, 0),
            path.substring(data));
  }

  /** The matches of the arrays that lie directly in the message at this path, by their names. */
  public Map<String, ArrayMatch> inMessage(String field) {
    Map<String, ArrayMatch> members = new LinkedHashMap<>();
    matching
        .arrays()
        .forEach(
            (array, match) -> {
              String parent = FieldNames.parent(array);
              if (parent.equals(field) || FieldNames.unescaped(parent).equals(field)) {
                members.put(FieldNames.names(array).getLast(), match);
              }
            });
    return members;
  }

  /** The path with each index into a keyed array of this message replaced by the element's key. */
  public String byKey(Value.Struct root, String path) {
    return replaceIndexes(
        path,
        (array, index) -> {
          ElementPairs pairs = pairs(root, array, null, array);
          return pairs != null && index < pairs.size() ? pairs.name(index) : "[" + index + "]";
        });
  }

  /** A path with the numbers of pairs, as one with the candidate's indexes. */
  public String inCandidate(Value.Struct baseline, Value.Struct candidate, String path) {
    return replaceIndexes(
        path,
        (array, pair) -> {
          ElementPairs pairs =
              pairs(baseline, array, candidate, inCandidate(baseline, candidate, array));
          return "[" + (pairs == null ? pair : pairs.candidateIndex(pair)) + "]";
        });
  }

  /** A path with the candidate's indexes, as one with the names of pairs. */
  public String ofCandidate(Value.Struct baseline, Value.Struct candidate, String path) {
    return replaceIndexes(
        path,
        (array, index) -> {
          ElementPairs pairs =
              pairs(baseline, ofCandidate(baseline, candidate, array), candidate, array);
          return pairs == null
              ? "[" + index + "]"
              : IntStream.range(0, pairs.size())
                  .filter(pair -> pairs.candidateIndex(pair) == index)
                  .mapToObj(pairs::name)
                  .findFirst()
                  .orElse("[" + index + "]");
        });
  }

  /**
   * @param replacement is asked only for arrays that a match may reach, with the path up to the
   *     index
   */
  private String replaceIndexes(String path, BiFunction<String, Integer, String> replacement) {
    return ELEMENT
        .matcher(path)
        .replaceAll(
            element -> {
              String array = path.substring(0, element.start());
              return Matcher.quoteReplacement(
                  element.group(1) == null || inMessage(parentOf(fieldOf(array))).isEmpty()
                      ? element.group()
                      : replacement.apply(array, Integer.parseInt(element.group(1))));
            });
  }

  private @Nullable ElementPairs pairs(
      Value.Struct baseline,
      String array,
      Value.@Nullable Struct candidate,
      String arrayInCandidate) {
    return MatchedArrays.of(
            inMessage(parentOf(fieldOf(array))),
            find(baseline, parentOf(array)),
            candidate == null ? null : find(candidate, parentOf(arrayInCandidate)))
        .get(nameOf(array));
  }

  /** The keys may be fields of the element, or arrays beside this one. */
  private static int indexOf(Value.Struct root, String array, MatchResult element) {
    List<String> keys =
        Stream.of(QUOTED.matcher(element.group(2)).replaceAll("").split(", ", -1))
            .map(part -> part.split("=", 2)[0].replace("\\x5d", "]"))
            .toList();
    Value message = Values.find(root, parentOf(array));
    return Stream.of(new ArrayMatch.ByKey(keys, false), new ArrayMatch.Parallel(keys, false))
        .flatMap(
            match ->
                Stream.ofNullable(
                    MatchedArrays.of(Map.of(nameOf(array), match), message, null)
                        .get(nameOf(array))))
        .mapToInt(pairs -> pairs.named(element.group()))
        .filter(index -> index >= 0)
        .findFirst()
        .orElse(-1);
  }

  private static String parentOf(String array) {
    return array.substring(0, Math.max(0, array.lastIndexOf('.')));
  }

  private static String nameOf(String array) {
    return array.substring(array.lastIndexOf('.') + 1);
  }
}
