/** Formats text for people, and escapes or masks what comes from recordings and users. */
@NullMarked
package dev.reprise.engine.base.text;

import org.jspecify.annotations.NullMarked;
