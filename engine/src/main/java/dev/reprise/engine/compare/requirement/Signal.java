package dev.reprise.engine.compare.requirement;

/**
 * One number of a topic, which holds its last value between frames.
 *
 * @param field its path, with an index or a key for each array on the way
 */
public record Signal(String name, String topic, String field) {}
