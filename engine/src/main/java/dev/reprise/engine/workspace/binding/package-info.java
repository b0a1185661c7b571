/** Converts between frames and the values that a node reads and publishes. */
@NullMarked
package dev.reprise.engine.workspace.binding;

import org.jspecify.annotations.NullMarked;
