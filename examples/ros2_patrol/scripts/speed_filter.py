#!/usr/bin/env python3
"""Smooths the forward speed in /odom, and publishes it as /speed."""

import rclpy
from nav_msgs.msg import Odometry
from rclpy.node import Node
from std_msgs.msg import Float64


def main() -> None:
    rclpy.init()
    node = Node("speed_filter")
    smoothing = node.declare_parameter("smoothing", 0.2).value
    publisher = node.create_publisher(Float64, "speed", 10)
    speed = Float64()

    def on_odometry(odometry: Odometry) -> None:
        speed.data += smoothing * (odometry.twist.twist.linear.x - speed.data)
        publisher.publish(speed)

    node.create_subscription(Odometry, "odom", on_odometry, 10)
    rclpy.spin(node)


if __name__ == "__main__":
    main()
