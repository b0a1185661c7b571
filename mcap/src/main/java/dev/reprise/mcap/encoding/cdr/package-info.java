/** CDR, the encoding of ROS 2 messages. */
@NullMarked
package dev.reprise.mcap.encoding.cdr;

import org.jspecify.annotations.NullMarked;
