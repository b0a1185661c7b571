/** Draws points, lines, faces and grids in space into pixels, on the processor. */
@NullMarked
package dev.reprise.engine.inspect.render;

import org.jspecify.annotations.NullMarked;
