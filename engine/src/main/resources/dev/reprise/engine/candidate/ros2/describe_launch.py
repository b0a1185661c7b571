"""Stands for `ros2 launch`, but starts nothing. It appends each command line and each request to load a
component to the file that REPRISE_DESCRIPTION names, as a line of JSON."""

import json
import os
from typing import Any

from launch.actions import ExecuteLocal
from launch_ros.actions import LifecycleNode, LoadComposableNodes
from rclpy.serialization import serialize_message
from ros2cli.cli import main  # type: ignore[import-not-found]


def describe(**entry: Any) -> None:
    with open(os.environ["REPRISE_TAP_LAUNCH_LIST"], "rb") as noted:
        entry["noted"] = noted.read().hex()
    with open(os.environ["REPRISE_DESCRIPTION"], "a", encoding="ascii") as description:
        description.write(json.dumps(entry) + "\n")


def describe_process(action: Any, context: Any) -> None:
    action.prepare(context)
    describe(command=action.process_details["cmd"])


def describe_component(action: Any, request: Any, context: Any) -> None:
    describe(component=serialize_message(request).hex())


ExecuteLocal.execute = describe_process
LoadComposableNodes._load_node = describe_component
LifecycleNode._on_change_state_event = lambda *_: None
# The parameter files that the launch has written must outlast it.
os.unlink = os.remove = lambda *_, **__: None
raise SystemExit(main())
