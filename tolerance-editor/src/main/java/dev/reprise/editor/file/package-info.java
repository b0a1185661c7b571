/** Reads and writes the tolerance file. */
@NullMarked
package dev.reprise.editor.file;

import org.jspecify.annotations.NullMarked;
