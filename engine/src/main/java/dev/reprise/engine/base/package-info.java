/** How a command ends. */
@NullMarked
package dev.reprise.engine.base;

import org.jspecify.annotations.NullMarked;
