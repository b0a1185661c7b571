/** The commands. */
@NullMarked
package dev.reprise.app.cli;

import org.jspecify.annotations.NullMarked;
