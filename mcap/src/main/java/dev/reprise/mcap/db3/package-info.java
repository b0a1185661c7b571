/** Reads rosbag2's SQLite files. */
@NullMarked
package dev.reprise.mcap.db3;

import org.jspecify.annotations.NullMarked;
