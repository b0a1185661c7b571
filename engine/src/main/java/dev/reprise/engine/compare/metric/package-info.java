/** The tolerance metrics, as arithmetic on two lists of numbers. */
@NullMarked
package dev.reprise.engine.compare.metric;

import org.jspecify.annotations.NullMarked;
