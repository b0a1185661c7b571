/** The selected frame's fields in both runs. */
@NullMarked
package dev.reprise.views.fields;

import org.jspecify.annotations.NullMarked;
