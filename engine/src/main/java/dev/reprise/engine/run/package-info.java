/** Runs a graph in a child JVM, and records it. */
@NullMarked
package dev.reprise.engine.run;

import org.jspecify.annotations.NullMarked;
