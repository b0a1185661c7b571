/** The last seconds of a run, kept in memory and written when they turn out to matter. */
@NullMarked
package dev.reprise.engine.live.flashback;

import org.jspecify.annotations.NullMarked;
