package dev.reprise.views.bytes;

import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.ArrayList;
import java.util.List;

/** A run of bytes that belong together. Length prefixes and offset tables are in no region. */
record ByteRegion(Kind kind, ByteRange range) {
  private static final int MAX_SCANNED_ELEMENTS = 10_000;

  enum Kind {
    HEADER,
    FIELD,
    PADDING
  }

  /** Those that touch {@code shown}, later ones over earlier ones. */
  static List<ByteRegion> within(DecodedFrame frame, ByteRange shown) {
    List<ByteRegion> regions = new ArrayList<>();
    frame.header().values().forEach(value -> add(value, Kind.HEADER, shown, regions));
    frame.fields().values().forEach(value -> add(value, Kind.FIELD, shown, regions));
    frame.padding().stream()
        .filter(range -> overlap(range, shown))
        .forEach(range -> regions.add(new ByteRegion(Kind.PADDING, range)));
    return regions;
  }

  private static void add(Value value, Kind kind, ByteRange shown, List<ByteRegion> regions) {
    if (!overlap(value.range(), shown)) {
      return;
    }
    switch (value) {
      case Value.Struct struct ->
          struct.values().forEach(member -> add(member, kind, shown, regions));
      case Value.Sequence sequence when isLongAndAscending(sequence) ->
          sequence
              .elements()
              .subList(Values.lastStartingBy(sequence, shown.offset()), sequence.elements().size())
              .stream()
              .takeWhile(element -> element.offset() < shown.end())
              .forEach(element -> add(element, kind, shown, regions));
      case Value.Sequence sequence ->
          sequence.elements().forEach(element -> add(element, kind, shown, regions));
      case Value.Packed packed when packed.primitive().sizeBytes() == 1 ->
          regions.add(new ByteRegion(kind, new ByteRange(packed.elementsOffset(), packed.size())));
      case Value.Packed packed -> {
        int first =
            Math.max(
                0, (shown.offset() - packed.elementsOffset()) / packed.primitive().sizeBytes());
        for (int index = first;
            index < packed.size() && packed.get(index).offset() < shown.end();
            index++) {
          regions.add(new ByteRegion(kind, packed.get(index).range()));
        }
      }
      default -> regions.add(new ByteRegion(kind, value.range()));
    }
  }

  /**
   * Checks only the first and last element, to keep repaints quick. At worst an out-of-order
   * element is not coloured.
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
