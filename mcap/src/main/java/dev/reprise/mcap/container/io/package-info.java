/** Positional reading of files into native memory, for every container. */
@NullMarked
package dev.reprise.mcap.container.io;

import org.jspecify.annotations.NullMarked;
