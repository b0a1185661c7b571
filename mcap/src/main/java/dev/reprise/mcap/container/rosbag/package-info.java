/** Reads ROS 1 bags, format 2.0. */
@NullMarked
package dev.reprise.mcap.container.rosbag;

import org.jspecify.annotations.NullMarked;
