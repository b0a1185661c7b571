#!/usr/bin/env python3
"""Runs a launch file on a bag by plain playback and under Reprise, and prints how long each takes
and how many distinct results it gives. Needs a sourced ROS 2, `reprise` in PATH, and for playback
a ROS 2 bag that holds only the launch's inputs."""

import argparse
import hashlib
import json
import os
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import rclpy
from rosgraph_msgs.msg import Clock
from rosidl_runtime_py import set_message_fields
from rosidl_runtime_py.utilities import get_message

SIMULATED_TIME = """
from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import AnyLaunchDescriptionSource
from launch_ros.actions import SetParameter

def generate_launch_description():
    included = IncludeLaunchDescription(AnyLaunchDescriptionSource({path!r}))
    return LaunchDescription([SetParameter("use_sim_time", True), included])
"""
CLOCK_PERIOD_NS = 10_000_000
SETTLING_S = 2.0

Timeline = list[tuple[int, str, Any]]


def reprise(*words: str | Path) -> str:
    command = ["reprise", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def timeline_of(bag: Path, frames: list[Any]) -> Timeline:
    """With a /clock, as `ros2 bag play --clock` adds."""
    topics = json.loads(reprise("bag", "info", bag, "--json"))["topics"]
    types = {topic["topic"]: get_message(topic["schema_name"]) for topic in topics}
    timeline: Timeline = []
    for frame in frames:
        message = types[frame["topic"]]()
        set_message_fields(message, frame["data"])
        timeline.append((frame["log_time"], frame["topic"], message))
    for time_ns in range(timeline[0][0], timeline[-1][0], CLOCK_PERIOD_NS):
        tick = Clock()
        tick.clock.sec, tick.clock.nanosec = divmod(time_ns, 10**9)
        timeline.append((time_ns, "/clock", tick))
    return sorted(timeline, key=lambda entry: entry[0])


def play(timeline: Timeline, launch: Path, output: str) -> str:
    """Returns a hash of the messages on the output topic."""
    node = rclpy.create_node("player")
    types = {topic: type(message) for _, topic, message in timeline}
    publishers = {topic: node.create_publisher(kind, topic, 100) for topic, kind in types.items()}
    received: list[Any] = []

    def spin_until(deadline_s: float) -> None:
        while (left_s := deadline_s - time.monotonic()) > 0:
            rclpy.spin_once(node, timeout_sec=left_s)

    command = ["ros2", "launch", str(launch)]
    stack = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
    try:
        while not (found := node.get_publishers_info_by_topic(output)):
            if stack.poll() is not None:
                raise SystemExit(f"the launch ended without publishing {output}")
            time.sleep(0.1)
        node.create_subscription(get_message(found[0].topic_type), output, received.append, 10_000)
        start_s = time.monotonic() + SETTLING_S
        for time_ns, topic, message in timeline:
            spin_until(start_s + (time_ns - timeline[0][0]) / 1e9)
            publishers[topic].publish(message)
        spin_until(time.monotonic() + SETTLING_S)
    finally:
        os.killpg(stack.pid, signal.SIGKILL)
        stack.wait()
        node.destroy_node()
    if not received:
        raise SystemExit(f"nothing came on {output}")
    return hashlib.sha256(repr(received).encode()).hexdigest()


def record(bag: Path, launch: Path, file: Path) -> str:
    """Returns a hash of the whole recording."""
    file.unlink(missing_ok=True)
    reprise("ros2", "launch", "--input", bag, "--record", file, launch)
    return hashlib.sha256(file.read_bytes()).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bag", type=Path)
    parser.add_argument("launch", type=Path, help="the launch file's path")
    parser.add_argument("output", help="the topic by which playback's results are told apart")
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--no-playback", action="store_true", help="time only Reprise, as for a long bag")
    given = parser.parse_args()

    os.environ["ROS_DOMAIN_ID"] = "87"
    if "CYCLONEDDS_URI" not in os.environ:
        os.environ["ROS_LOCALHOST_ONLY"] = "1"
    frames = [json.loads(line) for line in reprise("bag", "cat", given.bag, "--json").splitlines()]
    length_s = (frames[-1]["log_time"] - frames[0]["log_time"]) / 1e9
    print(f"the bag lasts {length_s:.1f} s")
    timeline = [] if given.no_playback else timeline_of(given.bag, frames)
    rclpy.init()
    with tempfile.TemporaryDirectory() as scratch:
        simulated = Path(scratch, "simulated.launch.py")
        simulated.write_text(SIMULATED_TIME.format(path=str(given.launch.resolve())))
        ways = {
            "playback": lambda: play(timeline, simulated, given.output),
            "reprise": lambda: record(given.bag, given.launch.resolve(), Path(scratch, "run.mcap")),
        }
        if given.no_playback:
            del ways["playback"]
        for name, run in ways.items():
            results, durations_s = set(), []
            for _ in range(given.runs):
                began_s = time.monotonic()
                results.add(run())
                durations_s.append(time.monotonic() - began_s)
            median_s = statistics.median(durations_s)
            speed = f"median {median_s:.1f} s, {length_s / median_s:.1f} times real time"
            print(f"{name}: {speed}, {len(results)} distinct of {given.runs}")
    print(f"load average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} processors")


if __name__ == "__main__":
    main()
