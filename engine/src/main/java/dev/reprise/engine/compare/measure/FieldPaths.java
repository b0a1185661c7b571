package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.compare.verdict.FieldNames;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One topic's fields as a tree, so that each path is spelled once however many frames differ. */
final class FieldPaths {
  /**
   * JSON objects can have new keys in every frame. Beyond this many in a topic, they share entries.
   */
  static final int MAX_FIELDS = 20_000;

  private final String path;
  private final String unescapedPath;
  private final ArrayKeys arrayKeys;
  private final Map<String, ArrayMatch> matchedMembers;
  private final Map<String, FieldPaths> children = new LinkedHashMap<>();

  private @Nullable Set<Metric> wanted;

  private final AtomicInteger fieldsInTopic;

  private FieldPaths(String path, ArrayKeys arrayKeys, AtomicInteger fieldsInTopic) {
    this.fieldsInTopic = fieldsInTopic;
    this.path = path;
    this.arrayKeys = arrayKeys;
    unescapedPath = FieldNames.unescaped(path);
    matchedMembers = arrayKeys.inMessage(path);
  }

  static FieldPaths root(ArrayKeys arrayKeys) {
    return new FieldPaths("", arrayKeys, new AtomicInteger());
  }

  /** Without indexes. */
  String path() {
    return path;
  }

  /** The last part of the path. */
  String name() {
    return FieldNames.names(path).getLast();
  }

  String unescapedPath() {
    return unescapedPath;
  }

  /** The matches of the arrays that lie directly in this message, by their names. */
  Map<String, ArrayMatch> matchedMembers() {
    return matchedMembers;
  }

  boolean isAcrossRosVersions() {
    return arrayKeys.matching().acrossRosVersions();
  }

  /** Whether metrics are wanted for the field. The answer is cached. */
  Set<Metric> wanted(Function<String, Set<Metric>> probes) {
    if (wanted == null) {
      wanted = probes.apply(path);
    }
    return wanted;
  }

  FieldPaths child(String name) {
    FieldPaths child = children.get(name);
    if (child != null) {
      return child;
    }
    return children.computeIfAbsent(
        fieldsInTopic.updateAndGet(count -> Math.min(count + 1, MAX_FIELDS)) < MAX_FIELDS
            ? name
            : FieldNames.FURTHER,
        kept -> new FieldPaths(FieldNames.child(path, kept), arrayKeys, fieldsInTopic));
  }

  Stream<String> descendants() {
    return children.values().stream()
        .flatMap(child -> Stream.concat(Stream.of(child.path), child.descendants()));
  }
}
