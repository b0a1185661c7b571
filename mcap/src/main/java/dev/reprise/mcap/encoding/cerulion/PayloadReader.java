package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.encoding.value.ByteRange;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.ElementList;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one payload, accounting for each of its bytes. Offsets count from the frame's start. */
final class PayloadReader {
  /** A longer gap between variable fields is not alignment, so it is shown and compared. */
  private static final int MAX_ALIGNMENT_GAP_BYTES = 7;

  private record Entry(String name, int startOffset, int endOffset) {}

  private final WireReader in;

  PayloadReader(WireReader in) {
    this.in = in;
  }

  Value.Struct body(Layout.Message message, int startOffset, int endOffset) {
    WireReader.require(startOffset, message.tableEnd(), endOffset);
    in.expectValues(message.members().size(), startOffset);
    for (ByteRange gap : message.gaps()) {
      in.addPadding(startOffset + gap.offset(), gap.length());
    }
    // The whole table is checked first, so that no byte is ever decoded twice.
    List<Entry> table = tableOf(message, startOffset, endOffset);
    Map<String, Value> unexplained = gapsAround(table, startOffset + message.tableEnd(), endOffset);

    List<String> names = unexplained.isEmpty() ? message.names() : new ArrayList<>(message.names());
    List<Value> values = new ArrayList<>(message.members().size());
    int entryIndex = 0;
    for (Layout.Member member : message.members()) {
      int paddingCount = in.paddingCount();
      Entry entry = member.layout().isFixed() ? null : table.get(entryIndex++);
      try {
        values.add(
            entry == null
                ? fixed(member.layout(), startOffset + member.bodyOffset())
                : variable(member.layout(), entry.startOffset(), entry.endOffset()));
      } catch (FieldFault fault) {
        if (entry == null || !mayHaveOwnEncoding(member.layout())) {
          throw fault.inField(member.name());
        }
        in.forgetPaddingFrom(paddingCount);
        names = new ArrayList<>(names);
        names.set(values.size(), "(raw bytes of " + member.name() + ")");
        values.add(in.raw(entry.startOffset(), entry.endOffset() - entry.startOffset()));
      }
    }
    if (!unexplained.isEmpty()) {
      names.addAll(unexplained.keySet());
      values.addAll(unexplained.values());
    }
    return new Value.Struct(names, values, startOffset, endOffset - startOffset);
  }

  /** The format lets a node store whatever it likes in an array of messages. */
  private static boolean mayHaveOwnEncoding(Layout layout) {
    return layout instanceof Layout.Repeated array && array.element() instanceof Layout.Message;
  }

  private List<Entry> tableOf(Layout.Message message, int startOffset, int endOffset) {
    if (message.variableCount() == 0) {
      return List.of();
    }
    List<Entry> table = new ArrayList<>(message.variableCount());
    for (Layout.Member member : message.members()) {
      if (!member.layout().isFixed()) {
        int entryOffset = startOffset + member.bodyOffset();
        long bodyOffset = in.bits(Primitive.UINT32, entryOffset);
        long lengthBytes = in.bits(Primitive.UINT32, entryOffset + Integer.BYTES);
        if (bodyOffset < message.tableEnd() || bodyOffset + lengthBytes > endOffset - startOffset) {
          throw new FieldFault(
                  "the table entry at byte %d (offset %d, length %d) is outside the data, which runs from %d to %d"
                      .formatted(
                          entryOffset,
                          bodyOffset,
                          lengthBytes,
                          message.tableEnd(),
                          endOffset - startOffset))
              .inField(member.name());
        }
        int dataOffset = startOffset + (int) bodyOffset;
        table.add(new Entry(member.name(), dataOffset, dataOffset + (int) lengthBytes));
      }
    }
    return table;
  }

  /**
   * Refuses overlaps, notes alignment as padding, and names the other bytes that no entry covers.
   */
  private Map<String, Value> gapsAround(List<Entry> table, int dataOffset, int endOffset) {
    if (table.isEmpty() && dataOffset == endOffset) {
      return Map.of();
    }
    List<Entry> inFrameOrder = new ArrayList<>(table);
    inFrameOrder.sort(Comparator.comparingInt(Entry::startOffset));
    Map<String, Value> unexplained = new LinkedHashMap<>();
    int coveredOffset = dataOffset;
    for (Entry entry : inFrameOrder) {
      int gapBytes = entry.startOffset() - coveredOffset;
      if (gapBytes < 0 && entry.endOffset() > entry.startOffset()) {
        throw new FieldFault(
                "its data at byte " + entry.startOffset() + " overlaps another field's")
            .inField(entry.name());
      }
      if (gapBytes > MAX_ALIGNMENT_GAP_BYTES) {
        unexplained.put(
            "(unused bytes before " + entry.name() + ")", in.raw(coveredOffset, gapBytes));
      } else if (gapBytes > 0) {
        in.addPadding(coveredOffset, gapBytes);
      }
      coveredOffset = Math.max(coveredOffset, entry.endOffset());
    }
    if (coveredOffset < endOffset) {
      unexplained.put(
          DecodedFrame.TRAILING_BYTES, in.raw(coveredOffset, endOffset - coveredOffset));
    }
    return unexplained;
  }

  private Value fixed(Layout layout, int frameOffset) {
    return switch (layout) {
      case Layout.Numeric number -> in.scalar(number.primitive(), frameOffset);
      case Layout.Utf8 text -> fixedText(frameOffset, text.sizeBytes());
      case Layout.Repeated array ->
          endToEnd(array.element(), array.type().fixedLength(), frameOffset);
      case Layout.Message message -> body(message, frameOffset, frameOffset + message.sizeBytes());
    };
  }

  private Value fixedText(int frameOffset, int sizeBytes) {
    int textBytes = 0;
    while (textBytes < sizeBytes && in.bits(Primitive.UINT8, frameOffset + textBytes) != 0) {
      textBytes++;
    }
    if (textBytes < sizeBytes) {
      in.addPadding(frameOffset + textBytes + 1, sizeBytes - textBytes - 1);
    }
    return new Value.Text(in.slice(frameOffset, textBytes), frameOffset, sizeBytes);
  }

  private Value variable(Layout layout, int startOffset, int endOffset) {
    int lengthBytes = endOffset - startOffset;
    return switch (layout) {
      case Layout.Utf8 _ ->
          new Value.Text(in.slice(startOffset, lengthBytes), startOffset, lengthBytes);
      case Layout.Message _ when lengthBytes == 0 ->
          new Value.Struct(List.of(), List.of(), startOffset, 0);
      case Layout.Message message -> body(message, startOffset, endOffset);
      case Layout.Repeated array when lengthBytes == 0 -> endToEnd(array.element(), 0, startOffset);
      case Layout.Repeated array when array.element().isFixed() -> {
        int elementBytes = array.element().sizeBytes();
        if (elementBytes == 0 || lengthBytes % elementBytes != 0) {
          throw new FieldFault(
              "its %d bytes at byte %d are not a whole number of %d-byte items"
                  .formatted(lengthBytes, startOffset, elementBytes));
        }
        yield endToEnd(array.element(), lengthBytes / elementBytes, startOffset);
      }
      case Layout.Repeated array -> counted(array.element(), startOffset, endOffset);
      case Layout.Numeric _ -> throw new AssertionError("a number is always fixed");
    };
  }

  private Value endToEnd(Layout element, int count, int frameOffset) {
    int lengthBytes = count * element.sizeBytes();
    if (element instanceof Layout.Numeric number) {
      return in.packed(number.primitive(), frameOffset, frameOffset, lengthBytes);
    }
    in.expectValues(count, frameOffset);
    var elements = new ElementList(in);
    for (int i = 0; i < count; i++) {
      int offset = frameOffset + i * element.sizeBytes();
      elements.add(fixed(element, offset), offset);
    }
    return new Value.Sequence(
        elements.finish(place -> new PayloadReader(in.fresh()).fixed(element, (int) place)),
        frameOffset,
        lengthBytes);
  }

  private Value counted(Layout element, int startOffset, int endOffset) {
    WireReader.require(startOffset, Integer.BYTES, endOffset);
    long count = in.bits(Primitive.UINT32, startOffset);
    int frameOffset = startOffset + Integer.BYTES;
    WireReader.require(frameOffset, count * Integer.BYTES, endOffset);
    in.expectValues(count, startOffset);
    var elements = new ElementList(in);
    for (int i = 0; i < count; i++) {
      try {
        Value item = prefixed(element, frameOffset, endOffset);
        elements.add(item, frameOffset);
        frameOffset += item.length();
      } catch (FieldFault fault) {
        throw fault.inElement(i);
      }
    }
    if (frameOffset != endOffset) {
      throw new FieldFault(
          "its items end at byte %d, but its table entry at byte %d"
              .formatted(frameOffset, endOffset));
    }
    return new Value.Sequence(
        elements.finish(
            place -> new PayloadReader(in.fresh()).prefixed(element, (int) place, endOffset)),
        startOffset,
        endOffset - startOffset);
  }

  /** An element, its range widened to take in the length before it. */
  private Value prefixed(Layout element, int prefixOffset, int endOffset) {
    WireReader.require(prefixOffset, Integer.BYTES, endOffset);
    long lengthBytes = in.bits(Primitive.UINT32, prefixOffset);
    int startOffset = prefixOffset + Integer.BYTES;
    WireReader.require(startOffset, lengthBytes, endOffset);
    int wholeBytes = Integer.BYTES + (int) lengthBytes;
    return switch (variable(element, startOffset, prefixOffset + wholeBytes)) {
      case Value.Text text -> new Value.Text(text.utf8(), prefixOffset, wholeBytes);
      case Value.Struct struct -> struct.spanning(prefixOffset, wholeBytes);
      default -> throw new FieldFault("an array of arrays cannot be decoded");
    };
  }
}
