package dev.reprise.engine.compare;

import dev.reprise.engine.recording.trace.TraceRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Caches a value for each node input that the trace's reads name, since finding its names takes
 * several lookups.
 */
final class InputCache<T> {
  private static final int PLACES = 1024;

  private record Entry<T>(int rank, int node, int input, T value) {}

  private final List<@Nullable Entry<T>> entries =
      new ArrayList<>(Collections.nCopies(PLACES, null));
  private final Function<TraceRecord.Read, T> lookUp;

  /**
   * @param lookUp may be asked about an input again, and must then give the same
   */
  InputCache(Function<TraceRecord.Read, T> lookUp) {
    this.lookUp = lookUp;
  }

  T get(TraceRecord.Read read) {
    int place = (read.node() * 7 + read.input() + read.rank() * 101) & (PLACES - 1);
    Entry<T> entry = entries.get(place);
    if (entry == null
        || entry.node() != read.node()
        || entry.input() != read.input()
        || entry.rank() != read.rank()) {
      entry = new Entry<>(read.rank(), read.node(), read.input(), lookUp.apply(read));
      entries.set(place, entry);
    }
    return entry.value();
  }
}
