/** From a decoded frame of any encoding to the values of a wanted type. */
@NullMarked
package dev.reprise.engine.workspace.binding;

import org.jspecify.annotations.NullMarked;
