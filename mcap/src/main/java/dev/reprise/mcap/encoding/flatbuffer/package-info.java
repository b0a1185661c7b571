/** Decodes FlatBuffers messages by their binary reflection schema. */
@NullMarked
package dev.reprise.mcap.encoding.flatbuffer;

import org.jspecify.annotations.NullMarked;
