#!/usr/bin/env python3
"""Times one leg after another, and resets the odometer's trip after each."""

import threading

import rclpy
from rclpy.action import ActionClient
from rclpy.node import Node
from ros2_patrol.action import MeasureLeg
from std_msgs.msg import String
from std_srvs.srv import Trigger


def main() -> None:
    rclpy.init()
    node = Node("patrol")
    length_m = node.declare_parameter("leg_length_m", 2.0).value
    legs = ActionClient(node, MeasureLeg, "measure_leg")
    reset = node.create_client(Trigger, "reset_trip")
    reports = node.create_publisher(String, "leg_report", 10)
    threading.Thread(target=rclpy.spin, args=(node,), daemon=True).start()

    legs.wait_for_server()
    reset.wait_for_service()
    while rclpy.ok():
        leg = legs.send_goal(MeasureLeg.Goal(length_m=length_m)).result
        trip = reset.call(Trigger.Request())
        reports.publish(String(data=f"{trip.message} m in {leg.duration_s:.1f} s"))


if __name__ == "__main__":
    main()
