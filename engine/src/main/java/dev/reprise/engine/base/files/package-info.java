/** Writes files atomically, hashes them, and reads and writes JSON. */
@NullMarked
package dev.reprise.engine.base.files;

import org.jspecify.annotations.NullMarked;
