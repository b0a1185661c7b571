/** Reads a JSON report back, and finds the recordings that it was made from. */
@NullMarked
package dev.reprise.engine.report.saved;

import org.jspecify.annotations.NullMarked;
