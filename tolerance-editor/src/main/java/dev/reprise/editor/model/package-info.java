/** The tolerance editor's state and actions, with no controls. */
@NullMarked
package dev.reprise.editor.model;

import org.jspecify.annotations.NullMarked;
