/** Numeric fields of both runs over time, with their difference and its tolerance. */
@NullMarked
package dev.reprise.views.plot;

import org.jspecify.annotations.NullMarked;
