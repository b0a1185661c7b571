package dev.reprise.views.bytes;

import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.List;

/** A run of bytes that belong together. Length prefixes and offset tables have no tint. */
record Tint(Kind kind, ByteRange range) {
  private static final int MAX_SCANNED_ELEMENTS = 10_000;

  enum Kind {
    HEADER,
    FIELD,
    PADDING
  }

  /** Those that touch {@code shown}, later ones over earlier ones. */
  static List<Tint> within(DecodedFrame frame, ByteRange shown) {
    List<Tint> tints = new ArrayList<>();
    frame.header().values().forEach(value -> add(value, Kind.HEADER, shown, tints));
    frame.fields().values().forEach(value -> add(value, Kind.FIELD, shown, tints));
    frame.padding().stream()
        .filter(range -> overlap(range, shown))
        .forEach(range -> tints.add(new Tint(Kind.PADDING, range)));
    return tints;
  }

  private static void add(Value value, Kind kind, ByteRange shown, List<Tint> tints) {
    if (!overlap(value.range(), shown)) {
      return;
    }
    switch (value) {
      case Value.Struct struct ->
          struct.values().forEach(member -> add(member, kind, shown, tints));
      case Value.Sequence sequence when isLongAndAscending(sequence) ->
          sequence
              .elements()
              .subList(Values.lastStartingBy(sequence, shown.offset()), sequence.elements().size())
              .stream()
              .takeWhile(element -> element.offset() < shown.end())
              .forEach(element -> add(element, kind, shown, tints));
      case Value.Sequence sequence ->
          sequence.elements().forEach(element -> add(element, kind, shown, tints));
      case Value.Packed packed when packed.primitive().sizeBytes() == 1 ->
          tints.add(new Tint(kind, new ByteRange(packed.elementsOffset(), packed.size())));
      case Value.Packed packed -> {
        int first =
            Math.max(
                0, (shown.offset() - packed.elementsOffset()) / packed.primitive().sizeBytes());
        for (int index = first;
            index < packed.size() && packed.get(index).offset() < shown.end();
            index++) {
          tints.add(new Tint(kind, packed.get(index).range()));
        }
      }
      default -> tints.add(new Tint(kind, value.range()));
    }
  }

  /**
   * Judged by its ends, to spare each repaint a pass. At worst a scattered element goes untinted.
   */
  private static boolean isLongAndAscending(Value.Sequence sequence) {
    List<Value> elements = sequence.elements();
    return elements.size() > MAX_SCANNED_ELEMENTS
        && elements.getFirst().offset() < elements.getLast().offset();
  }

  private static boolean overlap(ByteRange one, ByteRange other) {
    return one.offset() < other.end() && other.offset() < one.end();
  }
}
