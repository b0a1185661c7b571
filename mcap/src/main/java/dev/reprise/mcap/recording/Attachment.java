package dev.reprise.mcap.recording;

/** A file stored inside a recording. {@link Recording#attachment} reads its content. */
public record Attachment(String name, String mediaType, long sizeBytes) {}
