/** Decoded messages: each field's value and the bytes it came from. */
@NullMarked
package dev.reprise.mcap.encoding.value;

import org.jspecify.annotations.NullMarked;
