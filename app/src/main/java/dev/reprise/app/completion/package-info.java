/** Shell completion scripts, generated from the model of the command line. */
@NullMarked
package dev.reprise.app.completion;

import org.jspecify.annotations.NullMarked;
