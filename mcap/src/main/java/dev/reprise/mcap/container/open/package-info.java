/** Recognises a file or folder and opens it as a recording. */
@NullMarked
package dev.reprise.mcap.container.open;

import org.jspecify.annotations.NullMarked;
