/** Keeps text from recordings and users from acting as anything but text. */
@NullMarked
package dev.reprise.engine.base.text;

import org.jspecify.annotations.NullMarked;
