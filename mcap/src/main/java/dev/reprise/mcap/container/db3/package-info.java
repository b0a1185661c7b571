/** Reads rosbag2's SQLite files. */
@NullMarked
package dev.reprise.mcap.container.db3;

import org.jspecify.annotations.NullMarked;
