/** Standard output and standard error, safe against the text that goes through them. */
@NullMarked
package dev.reprise.app.terminal;

import org.jspecify.annotations.NullMarked;
