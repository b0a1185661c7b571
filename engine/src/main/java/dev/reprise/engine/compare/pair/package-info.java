/** The first stage of comparing: which frame of one run goes with which of the other. */
@NullMarked
package dev.reprise.engine.compare.pair;

import org.jspecify.annotations.NullMarked;
