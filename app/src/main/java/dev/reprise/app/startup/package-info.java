/** The ahead-of-time caches that make Reprise and its nodes' JVM start quickly. */
@NullMarked
package dev.reprise.app.startup;

import org.jspecify.annotations.NullMarked;
