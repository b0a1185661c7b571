/** The tolerance editor's controls. */
@NullMarked
package dev.reprise.editor.view;

import org.jspecify.annotations.NullMarked;
