/** Keeps what a comparison measured, so that it can be judged again under any tolerances. */
@NullMarked
package dev.reprise.engine.check.cached;

import org.jspecify.annotations.NullMarked;
