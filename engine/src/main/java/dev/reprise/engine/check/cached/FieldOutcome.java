package dev.reprise.engine.check.cached;

/**
 * What a change of tolerances does to one field.
 *
 * @param failedFrames those in which it fails after the change
 * @param hiddenFrames those in which it differs, failed before the change, and passes after it
 * @param worstHidden the greatest absolute error in the hidden frames
 * @param hidesUnmeasurable whether a hidden difference has no size: one of text, length or
 *     finiteness
 */
public record FieldOutcome(
    String field,
    long failedFrames,
    long hiddenFrames,
    double worstHidden,
    boolean hidesUnmeasurable) {}
