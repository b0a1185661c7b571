/** Where a robot was over a run, and how far two such paths are apart. */
@NullMarked
package dev.reprise.engine.inspect.trajectory;

import org.jspecify.annotations.NullMarked;
