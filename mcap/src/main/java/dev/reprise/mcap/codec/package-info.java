/** Chooses the decoder for each channel of a recording. */
@NullMarked
package dev.reprise.mcap.codec;

import org.jspecify.annotations.NullMarked;
