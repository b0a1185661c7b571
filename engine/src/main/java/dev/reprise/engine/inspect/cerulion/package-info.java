/** Decodes the records on Cerulion's reserved channels, for printing. */
@NullMarked
package dev.reprise.engine.inspect.cerulion;

import org.jspecify.annotations.NullMarked;
