/** Compares two recordings. */
@NullMarked
package dev.reprise.engine.diff;

import org.jspecify.annotations.NullMarked;
