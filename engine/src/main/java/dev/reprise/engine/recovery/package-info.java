/** Turns a killed, cut or lossy recording into a whole, shorter one. */
@NullMarked
package dev.reprise.engine.recovery;

import org.jspecify.annotations.NullMarked;
