/** The verdict's banner and its list of divergences. */
@NullMarked
package dev.reprise.views.verdict;

import org.jspecify.annotations.NullMarked;
