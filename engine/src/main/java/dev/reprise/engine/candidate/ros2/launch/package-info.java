/** Running a whole ROS 2 launch on one virtual clock, recording it, and replaying that. */
@NullMarked
package dev.reprise.engine.candidate.ros2.launch;

import org.jspecify.annotations.NullMarked;
