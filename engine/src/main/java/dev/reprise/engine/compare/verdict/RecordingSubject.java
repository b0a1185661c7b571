package dev.reprise.engine.compare.verdict;

/** One recording, judged by a tolerance file's checks alone. */
public record RecordingSubject(Subject.Common common) implements Subject {}
