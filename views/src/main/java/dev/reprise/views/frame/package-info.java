/** The selected frame of both runs, read and decoded away from the UI thread. */
@NullMarked
package dev.reprise.views.frame;

import org.jspecify.annotations.NullMarked;
