package dev.reprise.engine.meaning;

import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.Values;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cloud's data as an array of points, so that {@code data[12].x} names a value. A point is made
 * when it is asked for.
 */
public record CloudPoints(PackedData data, List<PackedField> fields) {
  /** Empty for any other message, and for a cloud whose fields do not account for its data. */
  public static Optional<CloudPoints> of(@Nullable Value message) {
    if (!(message instanceof Value.Struct struct)
        || !(struct.get(Meaning.DATA) instanceof Value.Packed)
        || Meaning.of(struct) != Meaning.CLOUD) {
      return Optional.empty();
    }
    try {
      PointCloud cloud = PointCloud.read(new MessageFields(struct));
      List<PackedField> fields = cloud.fields();
      boolean named =
          !fields.isEmpty()
              && fields.stream().map(PackedField::name).distinct().count() == fields.size();
      return named && !cloud.data().hasSurplus()
          ? Optional.of(new CloudPoints(cloud.data(), fields))
          : Optional.empty();
    } catch (UnreadableException staysBytes) {
      return Optional.empty();
    }
  }

  public Value.Sequence asArray() {
    List<Value> points =
        new AbstractList<>() {
          @Override
          public Value get(int index) {
            return point(Objects.checkIndex(index, size()));
          }

          @Override
          public int size() {
            return data.elements();
          }
        };
    return new Value.Sequence(points, data.stored().offset(), data.stored().length());
  }

  /** Such as {@code [12].x}; for padding its point, and empty outside all points. */
  public String pathAt(int frameOffset) {
    int dataByte = frameOffset - data.frameOffsetOf(0);
    if (dataByte < 0
        || data.elements() == 0
        || dataByte % data.rowBytes() / data.elementBytes() >= data.columns()) {
      return "";
    }
    int index =
        dataByte / data.rowBytes() * data.columns()
            + dataByte % data.rowBytes() / data.elementBytes();
    Values.Located inPoint = index < data.elements() ? Values.at(point(index), frameOffset) : null;
    return index >= data.elements()
        ? ""
        : "["
            + index
            + "]"
            + (inPoint == null || inPoint.path().isEmpty() ? "" : "." + inPoint.path());
  }

  private Value.Struct point(int index) {
    return new Value.Struct(
        fields.stream().map(PackedField::name).toList(),
        fields.stream().map(field -> value(field, index)).toList(),
        data.frameOffsetOf(data.byteOf(index)),
        data.elementBytes());
  }

  private static Value value(PackedField field, int point) {
    int count = field.perElement();
    Value.Scalar first = field.get(point * count);
    return count == 1
        ? first
        : new Value.Sequence(
            IntStream.range(0, count).<Value>mapToObj(i -> field.get(point * count + i)).toList(),
            first.offset(),
            count * first.length());
  }
}
