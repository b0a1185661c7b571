/** Which element of an array, and which frame of a topic, goes with which. */
@NullMarked
package dev.reprise.engine.compare.match;

import org.jspecify.annotations.NullMarked;
