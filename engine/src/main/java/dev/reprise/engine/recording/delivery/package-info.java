/** Delivery logs: what one ROS 2 process took and sent, step by step. */
@NullMarked
package dev.reprise.engine.recording.delivery;

import org.jspecify.annotations.NullMarked;
