/** Positional reading of files into native memory, for every container. */
@NullMarked
package dev.reprise.mcap.io;

import org.jspecify.annotations.NullMarked;
