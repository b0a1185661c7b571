package dev.reprise.engine.compare.measure;

import dev.reprise.engine.compare.cerulion.FrameHeaders;
import dev.reprise.engine.compare.match.ArrayMatch;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Metric;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the numbers lie in all frames of one shape, learned from one that was decoded. A frame has
 * that shape if it is as long and all its other bytes are the same, since those alone steer the
 * decoder.
 */
final class NumberLayout {

  private static final int MAX_RUNS = 4096;

  /** Numbers of one field that lie end to end. */
  private record Run(int slot, Primitive primitive, int offset, int count, boolean probed) {}

  private final MemorySegment template;
  private final List<Run> found = new ArrayList<>();
  private final Map<FieldPaths, Integer> slots = new LinkedHashMap<>();
  private final Function<FieldPaths, Set<Metric>> wanted;
  private final Map<String, ByteRange> headerContent = new HashMap<>();
  private Run[] runs = {};
  private ByteRange[] frame = {};
  private boolean usable = true;

  private NumberLayout(Frame model, Function<FieldPaths, Set<Metric>> wanted) {
    template = MemorySegment.ofArray(model.bytes());
    this.wanted = wanted;
  }

  /** Null where some field needs more than its errors, or is not a plain little-endian number. */
  static @Nullable NumberLayout of(
      Frame model,
      DecodedFrame decoded,
      FieldPaths root,
      Function<FieldPaths, Set<Metric>> wanted) {
    NumberLayout layout = new NumberLayout(model, wanted);
    layout.add(root, decoded.fields());
    if (!layout.usable) {
      return null;
    }
    BitSet varying = new BitSet();
    layout.found.forEach(
        run -> varying.set(run.offset(), run.offset() + run.count() * run.primitive().sizeBytes()));
    for (String part : FrameHeaders.CONTENT) {
      Value value = decoded.header().get(part);
      if (value != null) {
        layout.headerContent.put(part, value.range());
        varying.set(value.offset(), value.range().end());
      }
    }
    List<ByteRange> fixed = new ArrayList<>();
    int sizeBytes = (int) model.data().byteSize();
    for (int from = varying.nextClearBit(0);
        from < sizeBytes;
        from = varying.nextClearBit(fixed.getLast().end())) {
      fixed.add(
          new ByteRange(
              from, (varying.nextSetBit(from) < 0 ? sizeBytes : varying.nextSetBit(from)) - from));
    }
    layout.runs = layout.found.toArray(Run[]::new);
    layout.frame = fixed.toArray(ByteRange[]::new);
    return layout;
  }

  NumberErrors newErrors() {
    int[] counts = new int[slots.size()];
    found.forEach(run -> counts[run.slot()] += run.count());
    return new NumberErrors(slots.keySet().stream().map(FieldPaths::path).toList(), counts);
  }

  /**
   * False unless both have this shape, and differ only in finite numbers that a double holds
   * exactly.
   */
  boolean measure(
      MemorySegment one,
      MemorySegment other,
      boolean sequences,
      boolean headerTimes,
      NumberErrors errors) {
    if (!hasShape(one)
        || !hasShape(other)
        || (!headerContent.isEmpty() && !sameHeaders(one, other, sequences, headerTimes))) {
      return false;
    }
    errors.clear();
    for (Run run : runs) {
      if (!(run.primitive() == Primitive.FLOAT64
          ? doubles(run, one, other, errors)
          : others(run, one, other, errors))) {
        return false;
      }
    }
    return true;
  }

  private boolean hasShape(MemorySegment data) {
    if (data.byteSize() != template.byteSize()) {
      return false;
    }
    for (ByteRange range : frame) {
      if (differ(data, template, range)) {
        return false;
      }
    }
    return true;
  }

  private boolean sameHeaders(
      MemorySegment one, MemorySegment other, boolean sequences, boolean headerTimes) {
    for (Map.Entry<String, ByteRange> part : headerContent.entrySet()) {
      if ((headerTimes || (sequences && part.getKey().equals("sequence")))
          && differ(one, other, part.getValue())) {
        return false;
      }
    }
    return true;
  }

  private static boolean differ(MemorySegment one, MemorySegment other, ByteRange range) {
    return MemorySegment.mismatch(
            one, range.offset(), range.end(), other, range.offset(), range.end())
        >= 0;
  }

  private static boolean doubles(
      Run run, MemorySegment one, MemorySegment other, NumberErrors errors) {
    for (long at = run.offset(), end = at + (long) run.count() * Double.BYTES;
        at < end;
        at += Double.BYTES) {
      long baseline = one.get(Bits.LONG_LE, at);
      long candidate = other.get(Bits.LONG_LE, at);
      if (!errors.add(
          run.slot(),
          baseline != candidate,
          run.probed(),
          Double.longBitsToDouble(baseline),
          Double.longBitsToDouble(candidate))) {
        return false;
      }
    }
    return true;
  }

  private static boolean others(
      Run run, MemorySegment one, MemorySegment other, NumberErrors errors) {
    Primitive type = run.primitive();
    for (long at = run.offset(), end = at + (long) run.count() * type.sizeBytes();
        at < end;
        at += type.sizeBytes()) {
      long baseline = Bits.read(type, one, at, ByteOrder.LITTLE_ENDIAN);
      long candidate = Bits.read(type, other, at, ByteOrder.LITTLE_ENDIAN);
      if ((baseline != candidate && (type == Primitive.BOOL || type.sizeBytes() == Long.BYTES))
          || !errors.add(
              run.slot(),
              baseline != candidate,
              run.probed(),
              Bits.toDouble(type, baseline),
              Bits.toDouble(type, candidate))) {
        return false;
      }
    }
    return true;
  }

  private void add(FieldPaths field, Value value) {
    // The keys that a type implies are text, which is the same in all frames of one shape.
    usable &=
        field.matchedMembers().values().stream().allMatch(ArrayMatch::implied)
            && !field.path().contains("(")
            && found.size() < MAX_RUNS
            && wanted.apply(field).stream().allMatch(ErrorSize.class::isInstance)
            && !(value instanceof Value.Struct message && Meaning.of(message).isPacked());
    switch (value) {
      case Value.Scalar scalar ->
          add(field, scalar.primitive(), scalar.offset(), 1, scalar.length());
      case Value.Packed packed ->
          add(
              field,
              packed.primitive(),
              packed.elementsOffset(),
              packed.size(),
              packed.elements().byteSize());
      case Value.Sequence sequence ->
          sequence.elements().stream()
              .takeWhile(_ -> usable)
              .forEach(element -> add(field, element));
      case Value.Struct struct ->
          IntStream.range(0, struct.names().size())
              .forEach(i -> add(field.child(struct.names().get(i)), struct.values().get(i)));
      case Value.Text _, Value.Null _ -> {}
    }
  }

  private void add(FieldPaths field, Primitive primitive, int offset, int count, long storedBytes) {
    Set<Metric> metrics = wanted.apply(field);
    usable &= storedBytes == (long) count * primitive.sizeBytes();
    found.add(
        new Run(
            slots.computeIfAbsent(field, _ -> slots.size()),
            primitive,
            offset,
            count,
            !metrics.isEmpty()));
  }
}
