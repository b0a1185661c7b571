/** Where each frame, fire and step of a recording lies in time, kept off the heap. */
@NullMarked
package dev.reprise.engine.recording.index;

import org.jspecify.annotations.NullMarked;
