/** Finds text and numbers in decoded frames. */
@NullMarked
package dev.reprise.engine.inspect.search;

import org.jspecify.annotations.NullMarked;
