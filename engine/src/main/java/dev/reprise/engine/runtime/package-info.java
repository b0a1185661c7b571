/** Runs a graph in a child JVM, and records it. */
@NullMarked
package dev.reprise.engine.runtime;

import org.jspecify.annotations.NullMarked;
