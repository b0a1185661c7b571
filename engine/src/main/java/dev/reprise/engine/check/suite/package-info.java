/** Verifying a folder of recordings, whole or in shards. */
@NullMarked
package dev.reprise.engine.check.suite;

import org.jspecify.annotations.NullMarked;
