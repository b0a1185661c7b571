package dev.reprise.engine.candidate.recording.cerulion;

import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.engine.recording.trace.TraceRecord;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Passes one trace on with its reads spelled in a way that does not depend on its format, so that
 * two read logs differ only where the runs did.
 */
public final class PlainReads implements Consumer<TraceRecord> {
  public static final int FIRST_FORMAT_WITH_READS = 3;
  private static final int FIRST_FORMAT_WITH_EMPTY_DRAINS = 7;
  private static final int FIRST_FORMAT_WITH_BATCH_FRAMES = 9;

  private final long olderFormat;
  private final boolean sameFormat;
  private final Predicate<TraceRecord.Read> hasHole;
  private final Consumer<TraceRecord> next;

  /** For each rank and edge, the read that may yet be repeated in the current step. */
  private final Map<Integer, Map<TraceOutline.Edge, TraceRecord.Read>> open = new HashMap<>();

  /**
   * @param hasHole whether either recording lost reads of this one's edge
   */
  public PlainReads(
      long format,
      long otherFormat,
      Predicate<TraceRecord.Read> hasHole,
      Consumer<TraceRecord> next) {
    olderFormat = Math.min(format, otherFormat);
    sameFormat = format == otherFormat;
    this.hasHole = hasHole;
    this.next = next;
  }

  @Override
  public void accept(TraceRecord record) {
    Map<TraceOutline.Edge, TraceRecord.Read> reads =
        open.computeIfAbsent(record.rank(), _ -> new LinkedHashMap<>());
    if (record instanceof TraceRecord.Read read) {
      if (isInBothFormats(read) && !hasHole.test(read)) {
        reads.merge(TraceOutline.Edge.of(read), read, this::fold);
      }
      return;
    }
    if (record instanceof TraceRecord.Boundary) {
      flush(reads);
    }
    next.accept(record);
  }

  public void finish() {
    open.values().forEach(this::flush);
  }

  private void flush(Map<TraceOutline.Edge, TraceRecord.Read> reads) {
    reads.values().forEach(next);
    reads.clear();
  }

  private boolean isInBothFormats(TraceRecord.Read read) {
    return switch (read.outcome()) {
      // A publisher's id, and so its token, is new in every run.
      case TraceRecord.Read.PRODUCER -> false;
      case TraceRecord.Read.BATCH_FRAME -> bothHave(FIRST_FORMAT_WITH_BATCH_FRAMES);
      case TraceRecord.Read.NONE -> bothHave(FIRST_FORMAT_WITH_EMPTY_DRAINS);
      case TraceRecord.Read.DRAINED_BATCH ->
          bothHave(read.popped() == 0 ? FIRST_FORMAT_WITH_EMPTY_DRAINS : FIRST_FORMAT_WITH_READS);
      default -> bothHave(FIRST_FORMAT_WITH_READS);
    };
  }

  private boolean bothHave(int firstFormat) {
    return sameFormat || olderFormat >= firstFormat;
  }

  private TraceRecord.Read fold(TraceRecord.Read earlier, TraceRecord.Read read) {
    if (earlier.outcome() != read.outcome()
        || earlier.sequence() != read.sequence()
        || earlier.popped() != read.popped()) {
      next.accept(earlier);
      return read;
    }
    int repeats =
        (int)
            Math.min(
                Integer.MAX_VALUE,
                (long) Math.max(1, earlier.repeats()) + Math.max(1, read.repeats()));
    return new TraceRecord.Read(
        read.step(),
        read.sequence(),
        read.popped(),
        repeats,
        read.node(),
        read.input(),
        read.role(),
        read.outcome(),
        read.rank());
  }
}
