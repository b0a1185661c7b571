/** Writes MCAP files. */
@NullMarked
package dev.reprise.mcap.write;

import org.jspecify.annotations.NullMarked;
