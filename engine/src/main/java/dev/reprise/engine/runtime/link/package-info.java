/**
 * The messages between Reprise and the child JVM, and the socket and shared memory that carry them.
 */
@NullMarked
package dev.reprise.engine.runtime.link;

import org.jspecify.annotations.NullMarked;
