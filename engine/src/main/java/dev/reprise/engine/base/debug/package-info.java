/** Where a replay stops for a debugger, and how to reach the process that waits there. */
@NullMarked
package dev.reprise.engine.base.debug;

import org.jspecify.annotations.NullMarked;
