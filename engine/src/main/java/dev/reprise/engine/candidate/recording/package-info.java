/** Compares two recordings. */
@NullMarked
package dev.reprise.engine.candidate.recording;

import org.jspecify.annotations.NullMarked;
