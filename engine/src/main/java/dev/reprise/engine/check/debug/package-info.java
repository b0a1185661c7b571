/** Replays up to the fire that diverged, and waits there for a debugger. */
@NullMarked
package dev.reprise.engine.check.debug;

import org.jspecify.annotations.NullMarked;
