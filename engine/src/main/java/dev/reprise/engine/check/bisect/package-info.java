/** Finds the commit at which a recording began to fail. */
@NullMarked
package dev.reprise.engine.check.bisect;

import org.jspecify.annotations.NullMarked;
