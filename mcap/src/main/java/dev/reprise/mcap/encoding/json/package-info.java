/** Decodes JSON messages, and reads their type from a JSON Schema. */
@NullMarked
package dev.reprise.mcap.encoding.json;

import org.jspecify.annotations.NullMarked;
