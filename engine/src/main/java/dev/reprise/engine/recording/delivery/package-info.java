/** Delivery logs: what one ROS 2 process took and sent, window by window. */
@NullMarked
package dev.reprise.engine.recording.delivery;

import org.jspecify.annotations.NullMarked;
