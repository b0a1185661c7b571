/** How a command ends. */
@NullMarked
package dev.reprise.engine.outcome;

import org.jspecify.annotations.NullMarked;
