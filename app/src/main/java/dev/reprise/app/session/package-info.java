/** The window's state and actions, apart from any control. */
@NullMarked
package dev.reprise.app.session;

import org.jspecify.annotations.NullMarked;
