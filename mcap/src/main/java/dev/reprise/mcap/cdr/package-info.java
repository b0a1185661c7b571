/** CDR, the encoding of ROS 2 messages. */
@NullMarked
package dev.reprise.mcap.cdr;

import org.jspecify.annotations.NullMarked;
