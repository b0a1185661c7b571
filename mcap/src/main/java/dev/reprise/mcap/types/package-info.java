/** Message types, and the text that defines them. */
@NullMarked
package dev.reprise.mcap.types;

import org.jspecify.annotations.NullMarked;
