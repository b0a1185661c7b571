/** The {@code checks} of a tolerance file: conditions on one run, which need no baseline. */
@NullMarked
package dev.reprise.engine.compare.requirement;

import org.jspecify.annotations.NullMarked;
