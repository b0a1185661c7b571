/** Message types, and the text that defines them. */
@NullMarked
package dev.reprise.mcap.schema;

import org.jspecify.annotations.NullMarked;
