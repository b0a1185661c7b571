package dev.reprise.views.plot;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.recording.index.IndexedRecording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The series used last, up to a number of samples. Only the UI thread uses it. */
final class SeriesCache {
  /** 64 MB. */
  private static final long MAX_SAMPLES = 4_000_000;

  private final SequencedMap<SeriesRead.Source, Series> kept = new LinkedHashMap<>(16, 0.75f, true);

  @Nullable Series get(SeriesRead.Source source) {
    return kept.get(source);
  }

  void put(SeriesRead.Source source, Series series) {
    kept.put(source, series);
    long samples = kept.values().stream().mapToLong(Series::size).sum();
    while (samples > MAX_SAMPLES && kept.size() > 2) {
      samples -= requireNonNull(kept.pollFirstEntry()).getValue().size();
    }
  }

  void keepOnly(List<IndexedRecording> open) {
    kept.keySet().removeIf(source -> !open.contains(source.run()));
  }
}
