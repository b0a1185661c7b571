#!/usr/bin/env python3
"""Waits until a node listens to /odom, then plays a short drive on /odom and /clock and exits."""

import time

import rclpy
from nav_msgs.msg import Odometry
from rclpy.time import Time
from rosgraph_msgs.msg import Clock

START_NS = 1_000_000_000_000
TICK_NS = 25_000_000
TICKS = 60


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("driver")
    clock = node.create_publisher(Clock, "clock", 10)
    odometry = node.create_publisher(Odometry, "odom", 10)
    while odometry.get_subscription_count() == 0:
        time.sleep(0.02)
    time.sleep(0.3)
    for tick in range(TICKS):
        now = Time(nanoseconds=START_NS + tick * TICK_NS).to_msg()
        clock.publish(Clock(clock=now))
        if tick % 2 == 0:
            message = Odometry()
            message.header.stamp = now
            message.twist.twist.linear.x = tick / 200
            message.twist.twist.angular.z = 0.1
            odometry.publish(message)
        time.sleep(0.02)
    time.sleep(0.3)


if __name__ == "__main__":
    main()
