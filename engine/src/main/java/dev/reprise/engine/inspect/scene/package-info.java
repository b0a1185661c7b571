/** What a run has in space, and where each thing was at a time. */
@NullMarked
package dev.reprise.engine.inspect.scene;

import org.jspecify.annotations.NullMarked;
