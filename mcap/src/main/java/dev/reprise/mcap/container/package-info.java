/** The interfaces and records of a recording, in any container. */
@NullMarked
package dev.reprise.mcap.container;

import org.jspecify.annotations.NullMarked;
