/** Turns node sources and message definitions into classes. */
@NullMarked
package dev.reprise.engine.workspace.build;

import org.jspecify.annotations.NullMarked;
