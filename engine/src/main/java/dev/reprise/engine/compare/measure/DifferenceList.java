package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.mcap.encoding.value.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The differences found in one pair of frames: for each field the first, with the worst size. */
final class DifferenceList implements DifferenceSink {
  private static final int KEPT_TEXT_BYTES = 256;

  private record Key(FieldPaths field, FieldDifference.Kind kind, boolean numeric, boolean flag) {}

  private final MemorySegment baselineFrame;
  private final MemorySegment candidateFrame;
  private final Map<Key, FieldDifference> found = new LinkedHashMap<>();

  /** The path to the current value: member names, and array indexes as Integers. */
  private final List<Object> trail = new ArrayList<>();

  private int indexesOnTrail;

  /** The matched arrays on the trail, by the length of the trail up to each. */
  private final Map<Integer, ElementPairs> matched = new HashMap<>();

  /** For those of them that are out of order, the pair that the trail enters. */
  private final Map<Integer, Integer> enteredPairs = new HashMap<>();

  private final PartMeasurer parts;

  /** The length of the trail up to the innermost value on it that holds a difference. */
  private int differingDepth = -1;

  private final Set<String> reordered = new LinkedHashSet<>();
  private final Map<String, Integer> packedEncodingBytes = new HashMap<>();

  DifferenceList(MemorySegment baselineFrame, MemorySegment candidateFrame, PartMeasurer parts) {
    this.parts = parts;
    this.baselineFrame = baselineFrame;
    this.candidateFrame = candidateFrame;
  }

  @Override
  public void enter(Object nameOrIndex) {
    trail.add(nameOrIndex);
    indexesOnTrail += nameOrIndex instanceof Integer ? 1 : 0;
  }

  @Override
  public void enter(ElementPairs pairs, int pair) {

    enteredPairs.put(trail.size(), pair);
    enter(pairs.index(pair));
  }

  @Override
  public void keyed(Value baseline, Value candidate, ElementPairs pairs) {
    matched.put(trail.size(), pairs);
  }

  @Override
  public void reordered(FieldPaths field) {
    reordered.add(field.path());
  }

  /** The arrays whose elements changed places, which makes equal values differ in bytes. */
  Set<String> reorderedArrays() {
    return reordered;
  }

  @Override
  public void leave() {
    if (!matched.isEmpty()) {
      matched.remove(trail.size());
      enteredPairs.remove(trail.size());
    }
    indexesOnTrail -= trail.removeLast() instanceof Integer ? 1 : 0;
    differingDepth = Math.min(differingDepth, trail.size());
  }

  @Override
  public void compared(FieldPaths field, Value.Struct baseline, Value.Struct candidate) {
    if (differingDepth == trail.size()) {
      parts.differs(field, indexesOnTrail > 0, baseline, candidate, found.values());
    }
  }

  @Override
  public void add(
      FieldPaths field,
      FieldDifference.Kind kind,
      boolean numeric,
      @Nullable Value baseline,
      @Nullable Value candidate,
      double delta) {
    differingDepth = trail.size();
    Key key = new Key(field, kind, numeric, Scalars.isFlag(baseline));
    FieldDifference first = found.get(key);
    if (first == null) {
      String path = path(field);
      found.put(
          key,
          new FieldDifference(
              field.path(),
              path,
              matched.isEmpty() ? path : pathByKey(),
              kind,
              numeric,
              detached(baseline),
              detached(candidate),
              firstByte(baseline, candidate),
              delta));
    } else if (Double.compare(delta, first.worstDelta()) > 0) {
      found.put(key, first.withWorstDelta(delta));
    }
  }

  /** The differences, ordered by their offset in the frame. */
  List<FieldDifference> inFrameOrder() {
    List<FieldDifference> differences = new ArrayList<>(found.values());
    differences.sort(Comparator.comparingInt(FieldDifference::firstByte));
    return differences;
  }

  @Override
  public void repacked(FieldPaths data, int frameOffset) {
    packedEncodingBytes.putIfAbsent(data.path(), frameOffset);
  }

  Map<String, Integer> packedEncodingBytes() {
    return Map.copyOf(packedEncodingBytes);
  }

  private int firstByte(@Nullable Value baseline, @Nullable Value candidate) {
    if (baseline == null || candidate == null) {
      return requireNonNull(baseline == null ? candidate : baseline).offset();
    }
    if (baseline.length() == 0 && candidate.length() > 0) {
      return candidate.offset();
    }
    long within =
        MemorySegment.mismatch(
            baselineFrame,
            baseline.offset(),
            baseline.range().end(),
            candidateFrame,
            candidate.offset(),
            candidate.range().end());
    return baseline.offset() + (int) Math.max(0, within);
  }

  private String path(FieldPaths field) {
    return indexesOnTrail == 0 ? field.unescapedPath() : spell(trail);
  }

  private String pathByKey() {
    StringBuilder path = new StringBuilder();
    for (int depth = 0; depth < trail.size(); depth++) {
      ElementPairs pairs = matched.get(depth);
      if (trail.get(depth) instanceof Integer index) {
        path.append(
            pairs == null
                ? "[" + index + "]"
                : pairs.name(enteredPairs.getOrDefault(depth, index)));
      } else {
        path.append('.').append(trail.get(depth));
      }
    }
    return path.substring(1);
  }

  /** Member names and array indexes as one path. */
  static String spell(List<Object> trail) {
    StringBuilder path = new StringBuilder();
    for (Object part : trail) {
      path.append(part instanceof Integer ? "[" + part + "]" : "." + part);
    }
    return path.substring(1);
  }

  /** Enough of a value to show it, without the frame's memory. */
  private static @Nullable Value detached(@Nullable Value value) {
    return switch (value) {
      case null -> null;
      case Value.Scalar _, Value.Null _ -> value;
      case Value.Text text -> {
        MemorySegment start =
            text.utf8().asSlice(0, Math.min(KEPT_TEXT_BYTES, text.utf8().byteSize()));
        yield new Value.Text(
            MemorySegment.ofArray(start.toArray(ValueLayout.JAVA_BYTE)),
            text.offset(),
            text.length());
      }
      case Value.Struct _ -> new Value.Struct(List.of(), List.of(), value.offset(), value.length());
      case Value.Packed _, Value.Sequence _ ->
          new Value.Sequence(
              Collections.nCopies(Elements.size(value), new Value.Null(value.offset(), 0)),
              value.offset(),
              value.length());
    };
  }
}
