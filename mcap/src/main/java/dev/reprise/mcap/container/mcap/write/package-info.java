/** Writes MCAP files. */
@NullMarked
package dev.reprise.mcap.container.mcap.write;

import org.jspecify.annotations.NullMarked;
