/** Recognises a file or folder and opens it as a recording. */
@NullMarked
package dev.reprise.mcap.open;

import org.jspecify.annotations.NullMarked;
