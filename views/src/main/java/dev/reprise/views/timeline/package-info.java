/** Topic and node lanes over time. */
@NullMarked
package dev.reprise.views.timeline;

import org.jspecify.annotations.NullMarked;
