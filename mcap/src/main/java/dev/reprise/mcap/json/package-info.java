/** Decodes JSON messages, and reads their type from a JSON Schema. */
@NullMarked
package dev.reprise.mcap.json;

import org.jspecify.annotations.NullMarked;
