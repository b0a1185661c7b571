/** The frames of both runs that hold a text, or meet a condition. */
@NullMarked
package dev.reprise.views.search;

import org.jspecify.annotations.NullMarked;
