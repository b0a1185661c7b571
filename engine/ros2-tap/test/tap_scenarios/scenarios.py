#!/usr/bin/env python3
"""The first argument names a way to use rclpy. SCENARIO_CHANGE stands for an edit to the code."""

import contextlib
import itertools
import os
import queue
import random
import sys
import threading
import time
from collections.abc import Callable

import rclpy
from example_interfaces.msg import Int64, String
from example_interfaces.srv import AddTwoInts
from nav_msgs.msg import Odometry
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import Executor, ExternalShutdownException, MultiThreadedExecutor, SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

CHANGE = os.environ.get("SCENARIO_CHANGE")
counter = itertools.count(1)


class Probe(Node):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.out = self.create_publisher(Int64, "~/out", 10)

    def say(self, value: int) -> None:
        self.out.publish(Int64(data=value))

    def on(self, topic: str, callback: Callable[[], None]) -> None:
        self.create_subscription(Odometry, topic, lambda _: callback(), 100)


def counting(name: str, period_s: float) -> Probe:
    """What it publishes depends on the order of all callbacks in the process."""
    node = Probe(name)
    node.on("odom", lambda: node.say(next(counter)))
    node.create_timer(period_s, lambda: node.say(next(counter)))
    return node


def spin(executor: Executor, *nodes: Node) -> None:
    for node in nodes:
        executor.add_node(node)
    with contextlib.suppress(ExternalShutdownException):
        executor.spin()


def spin_apart(first: Node, second: Node) -> None:
    threading.Thread(target=spin, args=(SingleThreadedExecutor(), second), daemon=True).start()
    spin(SingleThreadedExecutor(), first)


def two_executors() -> None:
    spin_apart(counting("left", 0.03), counting("right", 0.07))


def two_nodes() -> None:
    spin(SingleThreadedExecutor(), counting("left", 0.03), counting("right", 0.07))


def multi_threaded() -> None:
    spin(MultiThreadedExecutor(2), counting("left", 0.03), counting("right", 0.07))


def add(request: AddTwoInts.Request, _: AddTwoInts.Response) -> AddTwoInts.Response:
    return AddTwoInts.Response(sum=request.a + request.b)


def blocking_call() -> None:
    caller, adder = Probe("caller"), Probe("adder")
    adder.create_service(AddTwoInts, "add", add)
    client = adder.create_client(AddTwoInts, "add")
    client.wait_for_service()
    caller.on("odom", lambda: caller.say(client.call(AddTwoInts.Request(a=next(counter), b=100)).sum))
    spin_apart(caller, adder)


def worker() -> None:
    node = Probe("worker")
    jobs: queue.Queue[int] = queue.Queue()
    node.on("odom", lambda: jobs.put(next(counter)))

    def work() -> None:
        while True:
            node.say(jobs.get() ** 2)

    threading.Thread(target=work, daemon=True).start()
    rclpy.spin(node)


def polling() -> None:
    node = Probe("polling")
    node.on("odom", lambda: node.say(next(counter)))
    while rclpy.ok():
        rclpy.spin_once(node, timeout_sec=0.015)
        next(counter)


def spin_some() -> None:
    node = counting("spin_some", 0.03)
    while rclpy.ok():
        rclpy.spin_once(node, timeout_sec=0)
        time.sleep(0.02 if CHANGE == "rate" else 0.01)


def watchdog() -> None:
    node = Probe("watchdog")
    timer = node.create_timer(0.1 if CHANGE == "period" else 0.2, lambda: node.say(-1))

    def feed() -> None:
        if CHANGE == "chatter":
            node.get_logger().info(f"at {node.get_clock().now()}")
        if CHANGE != "no_reset":
            timer.reset()
        count = next(counter)
        if count == 5 and CHANGE == "crash":
            raise RuntimeError("the fifth message")
        if count == 5 and CHANGE == "hang":
            time.sleep(3600)
        node.say(node.get_clock().now().nanoseconds)

    node.on("odom", feed)
    if CHANGE == "subscription":
        node.on("other", lambda: None)
    rclpy.spin(node)


def pooled_call() -> None:
    """One callback blocks until another, in the same executor, has answered it."""
    node, group = Probe("pooled_call"), ReentrantCallbackGroup()
    node.create_service(AddTwoInts, "add", add, callback_group=group)
    client = node.create_client(AddTwoInts, "add", callback_group=group)
    client.wait_for_service()
    node.on("odom", lambda: node.say(client.call(AddTwoInts.Request(a=next(counter), b=100)).sum))
    spin(MultiThreadedExecutor(3), node)


def rate() -> None:
    node = Probe("rate")
    heard: list[None] = []
    node.on("odom", lambda: heard.append(None))
    pace = node.create_rate(25 if CHANGE == "rate" else 50)

    def loop() -> None:
        while rclpy.ok():
            node.say(len(heard) * 1000 + random.randrange(1000))
            pace.sleep()

    threading.Thread(target=loop, daemon=True).start()
    rclpy.spin(node)


def steady_watchdog() -> None:
    """Says 1 while the odometry has been silent for half a second."""
    node = Probe("steady_watchdog")
    heard_at_s = [time.monotonic()]
    node.on("odom", lambda: heard_at_s.append(time.monotonic()))
    limit_s = 1e9 if CHANGE == "disabled" else 0.5
    node.create_timer(0.05, lambda: node.say(int(time.monotonic() - heard_at_s[-1] > limit_s)))
    rclpy.spin(node)


def latecomer() -> None:
    """Subscribes twice more at the 50th message, and only one of those asks for what is latched."""
    node = Probe("latecomer")

    def listen(sign: int, durability: DurabilityPolicy) -> None:
        qos = QoSProfile(depth=1, durability=durability)
        node.create_subscription(Odometry, "map", lambda _: node.say(sign * next(counter)), qos)

    def on_odometry() -> None:
        if next(counter) == 50:
            listen(1, DurabilityPolicy.TRANSIENT_LOCAL)
            listen(-1, DurabilityPolicy.VOLATILE)

    node.on("odom", on_odometry)
    rclpy.spin(node)


def overlap() -> None:
    """Says how far a worker has counted, which on a robot is anywhere in the middle of its job."""
    node = Probe("overlap")
    node.on("odom", lambda: node.say(next(counter) * (-1 if CHANGE == "sign" else 1)))

    def work() -> None:
        while True:
            for _ in range(200_000):
                next(counter)
            time.sleep(0.005)

    threading.Thread(target=work, daemon=True).start()
    rclpy.spin(node)


def latest() -> None:
    """Says, for each odometry, how many messages of two_nodes it has heard: a race."""
    node = Probe("latest")
    heard: list[Int64] = []
    node.create_subscription(Int64, "left/out", heard.append, 100)
    node.on("odom", lambda: node.say(len(heard)))
    rclpy.spin(node)


def census() -> None:
    node = Node("census")
    out = node.create_publisher(String, "~/out", 10)

    def tell() -> None:
        lists = {
            "nodes": node.get_node_names_and_namespaces(),
            "topics": node.get_topic_names_and_types(),
            "services": node.get_service_names_and_types_by_node("census", "/"),
            "readers": [end.node_name for end in node.get_subscriptions_info_by_topic("/odom")],
            "writers": [end.topic_type for end in node.get_publishers_info_by_topic("/odom")],
        }
        out.publish(String(data=repr(lists)))

    node.create_timer(1.0, tell)
    rclpy.spin(node)


def eavesdrop() -> None:
    node = Node("eavesdrop")
    node.create_subscription(Int64, "spin_some/out", lambda _: print("heard", flush=True), 10)
    print("listening", flush=True)
    rclpy.spin(node)


if __name__ == "__main__":
    rclpy.init()
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        globals()[sys.argv[1]]()
