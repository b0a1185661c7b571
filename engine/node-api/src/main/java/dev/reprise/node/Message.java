package dev.reprise.node;

/**
 * An immutable message. Reprise generates a class for each type: {@code sensor_msgs/LaserScan}
 * becomes {@code sensor_msgs.msg.LaserScan}, with {@code rangeMin()} for {@code range_min}, and
 * with {@code builder()} and {@code toBuilder()}.
 */
public interface Message {
  /** An equal message that stays valid after the tick. */
  Message copy();

  /** Makes a message. Fields that are not set have their default, else zero or empty. */
  interface Builder<M extends Message> {
    M build();
  }
}
