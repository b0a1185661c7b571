/**
 * Numbers of both runs over time, over an index or against each other, with their difference and
 * its tolerance.
 */
@NullMarked
package dev.reprise.views.plot;

import org.jspecify.annotations.NullMarked;
