package dev.reprise.app.session;

import dev.reprise.engine.check.cached.CachedComparison;
import dev.reprise.engine.recording.index.IndexedRecording;
import org.jspecify.annotations.Nullable;

/**
 * A comparison that is ready to be judged, and its candidate.
 *
 * @param candidate null where the run ended before its first step
 */
record MeasuredRun(CachedComparison comparison, @Nullable IndexedRecording candidate) {}
