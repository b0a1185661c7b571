/** Building the tap, and recording, feeding and replaying a ROS 2 process under it. */
@NullMarked
package dev.reprise.engine.candidate.ros2;

import org.jspecify.annotations.NullMarked;
