/** The encoding of ROS 1 messages. */
@NullMarked
package dev.reprise.mcap.encoding.ros1;

import org.jspecify.annotations.NullMarked;
