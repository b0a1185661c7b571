/**
 * The state that all views share: the two runs, the verdict and the selection. Only the UI thread
 * uses it.
 */
@NullMarked
package dev.reprise.views.model;

import org.jspecify.annotations.NullMarked;
