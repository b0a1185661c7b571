/** Chooses the decoder for each channel of a recording. */
@NullMarked
package dev.reprise.mcap.encoding;

import org.jspecify.annotations.NullMarked;
