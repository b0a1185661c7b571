/** Decodes Protocol Buffers messages by their FileDescriptorSet. */
@NullMarked
package dev.reprise.mcap.encoding.protobuf;

import org.jspecify.annotations.NullMarked;
