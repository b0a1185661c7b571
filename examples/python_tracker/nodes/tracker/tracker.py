"""Follows the nearest object in a scan with an alpha-beta filter."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass

from reprise import Node, Setup, Tick, Trigger
from reprise.msg.nav_msgs import Odometry
from reprise.msg.sensor_msgs import LaserScan

POSITION_GAIN = 0.5
VELOCITY_GAIN = 0.1


@dataclass
class Axis:
    position_m: float
    velocity_m_s: float = 0.0

    def update(self, measured_m: float, elapsed_s: float) -> float:
        """Returns how far the prediction was out."""
        self.position_m += self.velocity_m_s * elapsed_s
        error_m = measured_m - self.position_m
        self.position_m += POSITION_GAIN * error_m
        self.velocity_m_s += VELOCITY_GAIN * error_m / elapsed_s
        return error_m


class Tracker(Node):
    def __init__(self, node: Setup) -> None:
        self.scan = node.input("scan", LaserScan)
        self.target = node.output("target", Odometry)
        self.gate_m = node.params.number("gate_m", 0.5)
        self.axes: list[Axis] = []
        node.trigger(Trigger.on(self.scan))

    def tick(self, tick: Tick) -> None:
        scan = self.scan.get()
        # With numpy this is numpy.asarray(scan.ranges).argmin(), which copies nothing.
        range_m, beam = min((range_m, beam) for beam, range_m in enumerate(scan.ranges))
        if range_m >= scan.range_max:
            return
        bearing = scan.angle_min + beam * scan.angle_increment
        measured = (range_m * math.cos(bearing), range_m * math.sin(bearing))

        self.axes = self.axes or [Axis(measured[0]), Axis(measured[1])]
        x, y = self.axes
        error_m = math.hypot(x.update(measured[0], scan.scan_time), y.update(measured[1], scan.scan_time))
        if error_m > self.gate_m:
            tick.capture(f"the target jumped by {error_m:.2f} m")

        target = Odometry(header=scan.header, child_frame_id="target")
        target.pose.pose.position.x = x.position_m
        target.pose.pose.position.y = y.position_m
        target.twist.twist.linear.x = x.velocity_m_s
        target.twist.twist.linear.y = y.velocity_m_s
        self.target.publish(target)

    def save(self) -> list[dict[str, float]]:
        return [asdict(axis) for axis in self.axes]

    def restore(self, state: list[dict[str, float]]) -> None:
        self.axes = [Axis(**axis) for axis in state]
