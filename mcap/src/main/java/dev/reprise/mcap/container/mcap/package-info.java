/** The records of MCAP, as https://mcap.dev/spec lays them out. */
@NullMarked
package dev.reprise.mcap.container.mcap;

import org.jspecify.annotations.NullMarked;
