/** Keeps the last seconds of a run in memory, and writes them on a failure or a request. */
@NullMarked
package dev.reprise.engine.live.flashback;

import org.jspecify.annotations.NullMarked;
