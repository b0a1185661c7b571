/** Frames and schemas that follow Cerulion's published format. */
@NullMarked
package dev.reprise.mcap.cerulion;

import org.jspecify.annotations.NullMarked;
