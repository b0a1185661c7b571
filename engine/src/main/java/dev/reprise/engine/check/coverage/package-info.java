/** Measures which lines of the nodes a suite executes, and writes each language's usual reports. */
@NullMarked
package dev.reprise.engine.check.coverage;

import org.jspecify.annotations.NullMarked;
