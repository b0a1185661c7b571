/** Describes and prints a single recording. */
@NullMarked
package dev.reprise.engine.inspect;

import org.jspecify.annotations.NullMarked;
