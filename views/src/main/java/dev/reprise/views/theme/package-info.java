/** Colours, fonts and shapes that the views share. */
@NullMarked
package dev.reprise.views.theme;

import org.jspecify.annotations.NullMarked;
