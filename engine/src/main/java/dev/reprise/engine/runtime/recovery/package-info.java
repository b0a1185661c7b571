/** Turns a killed, cut or lossy recording into a whole, shorter one. */
@NullMarked
package dev.reprise.engine.runtime.recovery;

import org.jspecify.annotations.NullMarked;
