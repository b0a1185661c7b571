#!/usr/bin/env python3
"""Ten times a second, commands the speed that the odometry last showed, held to a limit."""

import contextlib

import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node


class Governor(Node):
    def __init__(self) -> None:
        super().__init__("governor")
        self.max_speed_mps: float = self.declare_parameter("max_speed_mps", 0.2).value
        self.measured = Twist()
        self.commands = self.create_publisher(TwistStamped, "cmd_vel", 10)
        self.create_subscription(Odometry, "odom", self.measure, 10)
        self.create_timer(0.1, self.command)

    def measure(self, odometry: Odometry) -> None:
        self.measured = odometry.twist.twist

    def command(self) -> None:
        command = TwistStamped()
        command.header.stamp = self.get_clock().now().to_msg()
        command.header.frame_id = "base_link"
        command.twist.linear.x = min(self.measured.linear.x, self.max_speed_mps)
        command.twist.angular.z = self.measured.angular.z
        self.commands.publish(command)


if __name__ == "__main__":
    rclpy.init()
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Governor())
