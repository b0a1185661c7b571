/** Arranges views as tabs and split panes. It knows each view only by its id and title. */
@NullMarked
package dev.reprise.app.dock;

import org.jspecify.annotations.NullMarked;
