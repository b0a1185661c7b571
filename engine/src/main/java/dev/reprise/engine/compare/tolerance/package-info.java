/** Tolerance files: reading them, checking them against topics, and finding a field's rule. */
@NullMarked
package dev.reprise.engine.compare.tolerance;

import org.jspecify.annotations.NullMarked;
