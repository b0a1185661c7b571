package dev.reprise.views.plot;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.RunTopics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The fields read last, up to a number of samples. Only the UI thread uses it. */
final class NumbersCache {
  /** 64 MB. */
  private static final long MAX_SAMPLES = 4_000_000;

  private record Key(RunTopics topic, String path) {}

  private final SequencedMap<Key, Numbers> kept = new LinkedHashMap<>(16, 0.75f, true);

  @Nullable Numbers get(RunTopics topic, String path) {
    return kept.get(new Key(topic, path));
  }

  void put(RunTopics topic, String path, Numbers numbers) {
    kept.put(new Key(topic, path), numbers);
    long samples = kept.values().stream().mapToLong(Numbers::samples).sum();
    while (samples > MAX_SAMPLES && kept.size() > 2) {
      samples -= requireNonNull(kept.pollFirstEntry()).getValue().samples();
    }
  }

  void keepOnly(List<IndexedRecording> open) {
    kept.keySet().removeIf(key -> !open.contains(key.topic().run()));
  }
}
