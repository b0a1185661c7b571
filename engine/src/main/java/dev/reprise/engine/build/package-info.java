/** Turns node sources and message definitions into classes. */
@NullMarked
package dev.reprise.engine.build;

import org.jspecify.annotations.NullMarked;
