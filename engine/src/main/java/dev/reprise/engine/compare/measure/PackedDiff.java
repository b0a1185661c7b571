package dev.reprise.engine.compare.measure;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.metric.Scalars;
import dev.reprise.engine.compare.verdict.FieldDifference;
import dev.reprise.engine.meaning.CompressedImages;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.PackedData;
import dev.reprise.engine.meaning.PackedField;
import dev.reprise.engine.meaning.PointCloud;
import dev.reprise.engine.meaning.Raster;
import dev.reprise.engine.meaning.RawImages;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares the {@code data} of two clouds or images by the values in it. Data whose message does
 * not account for it is left to be compared as bytes.
 *
 * @param numbers null where no metric is wanted
 */
record PackedDiff(FieldPaths data, DifferenceSink differences, @Nullable NumberCollector numbers) {
  /**
   * Takes the messages that hold the data.
   *
   * @return false, having noted nothing, if it must be compared as bytes
   */
  boolean compare(Value.Struct baselineMessage, Value.Struct candidateMessage) {
    Meaning meaning = Meaning.of(baselineMessage);
    if (!(meaning.isImage() || meaning == Meaning.CLOUD)
        || meaning != Meaning.of(candidateMessage)) {
      return false;
    }
    MessageFields baseline = new MessageFields(baselineMessage);
    MessageFields candidate = new MessageFields(candidateMessage);
    try {
      boolean sameBytes = baseline.hasSameData(candidate);
      if (sameBytes && (numbers == null || meaning == Meaning.COMPRESSED_IMAGE)) {
        return true;
      }
      return switch (meaning) {
        case CLOUD -> clouds(PointCloud.read(baseline), PointCloud.read(candidate), sameBytes);
        case RAW_IMAGE ->
            images(RawImages.samples(baseline), RawImages.samples(candidate), sameBytes);
        default -> compressed(baseline, candidate);
      };
    } catch (UnreadableException comparedAsBytes) {
      return false;
    }
  }

  private boolean clouds(PointCloud baseline, PointCloud candidate, boolean sameBytes) {
    List<PackedField> ones = baseline.fields();
    Map<String, PackedField> others = byName(candidate.fields());
    if (ones.isEmpty()
        || byName(ones).size() != ones.size()
        || others.size() != candidate.fields().size()
        || baseline.data().hasSurplus()
        || candidate.data().hasSurplus()) {
      return false;
    }
    if (!sameBytes) {
      differences.points(data, baseline, candidate);
    }
    if (baseline.size() != candidate.size() && !sameBytes) {
      note(
          data,
          FieldDifference.Kind.LENGTH,
          count(baseline),
          count(candidate),
          Math.abs(baseline.size() - candidate.size()));
    }
    boolean anyDiffers = false;
    for (PackedField one : ones) {
      PackedField other = others.remove(one.name());
      if (other != null && other.perElement() == one.perElement()) {
        anyDiffers |= values(data.child(one.name()), one, other, sameBytes);
      } else if (!sameBytes) {
        onlyIn(one, other);
      }
    }
    if (!sameBytes) {
      others.values().forEach(other -> onlyIn(null, other));
      padding(ones, baseline.data(), candidate.data(), anyDiffers);
    }
    return true;
  }

  private boolean images(PackedField baseline, PackedField candidate, boolean sameBytes) {
    if (baseline.primitive() != candidate.primitive()
        || baseline.size() != candidate.size()
        || baseline.data().hasSurplus()
        || candidate.data().hasSurplus()) {
      return false;
    }
    boolean differs = values(data, baseline, candidate, sameBytes);
    if (!sameBytes) {
      padding(List.of(baseline), baseline.data(), candidate.data(), differs);
    }
    return true;
  }

  /** A pixel has no bytes of its own, so the difference is that of the two files. */
  private boolean compressed(MessageFields baseline, MessageFields candidate) {
    boolean lossless =
        CompressedImages.isLossless(baseline) && CompressedImages.isLossless(candidate);
    boolean measured = numbers != null && numbers.wantsNumbers(data);
    if (!lossless && !measured) {
      return false;
    }
    Raster one = Raster.read(baseline);
    Raster other = Raster.read(candidate);
    Value stored = requireNonNull(baseline.message().get(Meaning.DATA));
    if (lossless && one.hasSamePixels(other)) {
      long mismatch = baseline.bytes(Meaning.DATA).mismatch(candidate.bytes(Meaning.DATA));
      differences.repacked(
          data,
          stored instanceof Value.Packed bytes
              ? bytes.elementsOffset() + (int) mismatch
              : stored.offset());
      return true;
    }
    new ValueDiff(differences, null).pair(data, stored, candidate.message().get(Meaning.DATA));
    if (numbers != null) {
      numbers.add(data, one, other);
      numbers.differs(
          data,
          one.hasSameLayout(other) ? FieldDifference.Kind.VALUE : FieldDifference.Kind.LENGTH);
    }
    return true;
  }

  /** Returns whether any number differs. */
  private boolean values(
      FieldPaths field, PackedField baseline, PackedField candidate, boolean sameBytes) {
    if (numbers != null && (!sameBytes || baseline.primitive().isFloat())) {
      numbers.add(field, baseline, sameBytes ? baseline : candidate);
    }
    int first = sameBytes ? -1 : firstUnequal(baseline, candidate);
    if (first < 0) {
      return false;
    }
    differences.unpacked(
        field, baseline, candidate, first, worstDistance(baseline, candidate, first));
    if (numbers != null) {
      numbers.differs(field, FieldDifference.Kind.VALUE);
    }
    return true;
  }

  private static int firstUnequal(PackedField baseline, PackedField candidate) {
    boolean sameType = baseline.primitive() == candidate.primitive();
    for (int i = 0, common = Math.min(baseline.size(), candidate.size()); i < common; i++) {
      if (sameType
          ? baseline.bitsAt(i) != candidate.bitsAt(i)
          : !Scalars.same(baseline.get(i), candidate.get(i))) {
        return i;
      }
    }
    return -1;
  }

  private static double worstDistance(PackedField baseline, PackedField candidate, int from) {
    if (baseline.isPlainBytes() && candidate.isPlainBytes()) {
      return worstByteDistance(
          baseline.data().bytes(),
          candidate.data().bytes(),
          Math.min(baseline.size(), candidate.size()));
    }
    double worst = 0;
    for (int i = from, common = Math.min(baseline.size(), candidate.size()); i < common; i++) {
      double one = baseline.at(i);
      double other = candidate.at(i);
      worst = Double.compare(one, other) == 0 ? worst : Math.max(worst, Math.abs(one - other));
    }
    return worst;
  }

  /** Most images are plain bytes, for which this is several times faster. */
  private static int worstByteDistance(MemorySegment baseline, MemorySegment candidate, int count) {
    int worst = 0;
    for (int i = 0; i < count; i++) {
      worst =
          Math.max(
              worst,
              Math.abs(
                  (baseline.get(ValueLayout.JAVA_BYTE, i) & 0xff)
                      - (candidate.get(ValueLayout.JAVA_BYTE, i) & 0xff)));
    }
    return worst;
  }

  /** A point field that the other cloud lacks, or has with another count. */
  private void onlyIn(@Nullable PackedField baseline, @Nullable PackedField candidate) {
    PackedField some = requireNonNull(baseline == null ? candidate : baseline);
    if (some.size() > 0) {
      differences.enter(some.name());
      note(
          data.child(some.name()),
          FieldDifference.Kind.PRESENCE,
          baseline == null ? null : some.get(0),
          baseline == null ? some.get(0) : null,
          Double.NaN);
      differences.leave();
    }
  }

  private void note(
      FieldPaths field,
      FieldDifference.Kind kind,
      @Nullable Value baseline,
      @Nullable Value candidate,
      double delta) {
    differences.add(field, kind, false, baseline, candidate, delta);
    if (numbers != null) {
      numbers.differs(field, kind);
    }
  }

  /** Notes the first differing byte that no field covers. */
  private void padding(
      List<PackedField> fields, PackedData baseline, PackedData candidate, boolean valuesDiffer) {
    long differing = valuesDiffer ? -1 : baseline.bytes().mismatch(candidate.bytes());
    if (valuesDiffer && baseline.hasSameLayout(candidate)) {
      differing = baseline.firstUnequalGap(fields, candidate);
    }
    if (differing >= 0) {
      differences.repacked(data, baseline.frameOffsetOf(differing));
    }
  }

  private static Map<String, PackedField> byName(List<PackedField> fields) {
    Map<String, PackedField> byName = new LinkedHashMap<>();
    fields.forEach(field -> byName.put(field.name(), field));
    return byName;
  }

  private static Value count(PointCloud cloud) {
    Value stored = cloud.data().stored();
    return new Value.Scalar(Primitive.INT32, cloud.size(), stored.offset(), stored.length());
  }
}
