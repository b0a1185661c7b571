/** The window that joins the views. */
@NullMarked
package dev.reprise.app.window;

import org.jspecify.annotations.NullMarked;
