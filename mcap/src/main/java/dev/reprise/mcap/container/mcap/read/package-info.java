/** Opens one MCAP file as a list of blocks, and checks it. */
@NullMarked
package dev.reprise.mcap.container.mcap.read;

import org.jspecify.annotations.NullMarked;
