package dev.reprise.mcap.container;

/** A file stored inside a recording. {@link Recording#attachment} reads its content. */
public record Attachment(String name, String mediaType, long sizeBytes) {}
