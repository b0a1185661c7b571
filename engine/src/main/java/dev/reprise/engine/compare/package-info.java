/** Reads two runs side by side, and passes their frames through pairing and measuring. */
@NullMarked
package dev.reprise.engine.compare;

import org.jspecify.annotations.NullMarked;
