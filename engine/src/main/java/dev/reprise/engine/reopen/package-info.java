/** Reads a JSON report back, and finds the recordings that it was made from. */
@NullMarked
package dev.reprise.engine.reopen;

import org.jspecify.annotations.NullMarked;
