/** The selected frame's bytes in both runs. */
@NullMarked
package dev.reprise.views.bytes;

import org.jspecify.annotations.NullMarked;
