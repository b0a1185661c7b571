/** Extracts images, detections and points from frames, for the window and for reports. */
@NullMarked
package dev.reprise.engine.inspect.picture;

import org.jspecify.annotations.NullMarked;
