/** What frames show: images, detections and points, ready for any surface. */
@NullMarked
package dev.reprise.engine.inspect.picture;

import org.jspecify.annotations.NullMarked;
