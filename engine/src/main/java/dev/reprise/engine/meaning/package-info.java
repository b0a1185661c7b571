/**
 * What types mean, and how to read them: times, rotations, poses, clouds, images and grids. Types
 * are told by their shape, so ROS 1, ROS 2, Foxglove's schemas and a user's own all count.
 */
@NullMarked
package dev.reprise.engine.meaning;

import org.jspecify.annotations.NullMarked;
