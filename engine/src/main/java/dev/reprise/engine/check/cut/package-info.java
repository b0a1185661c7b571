/** Cuts a range of time out of a recording. */
@NullMarked
package dev.reprise.engine.check.cut;

import org.jspecify.annotations.NullMarked;
