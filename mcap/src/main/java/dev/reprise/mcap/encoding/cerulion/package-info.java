/** Frames and schemas that follow Cerulion's published format. */
@NullMarked
package dev.reprise.mcap.encoding.cerulion;

import org.jspecify.annotations.NullMarked;
