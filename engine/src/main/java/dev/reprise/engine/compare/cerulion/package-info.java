/** What comparing needs to know of Cerulion's frames. */
@NullMarked
package dev.reprise.engine.compare.cerulion;

import org.jspecify.annotations.NullMarked;
