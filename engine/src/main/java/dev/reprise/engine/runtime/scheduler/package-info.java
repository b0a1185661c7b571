/** Decides what fires in each step. It reads no clock and loads no code. */
@NullMarked
package dev.reprise.engine.runtime.scheduler;

import org.jspecify.annotations.NullMarked;
