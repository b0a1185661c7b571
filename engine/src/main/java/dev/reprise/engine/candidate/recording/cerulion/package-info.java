/** Lines up the traces of Cerulion's recordings, which do not lie in order among their frames. */
@NullMarked
package dev.reprise.engine.candidate.recording.cerulion;

import org.jspecify.annotations.NullMarked;
