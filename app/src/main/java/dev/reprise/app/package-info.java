/** The entry point. */
@NullMarked
package dev.reprise.app;

import org.jspecify.annotations.NullMarked;
