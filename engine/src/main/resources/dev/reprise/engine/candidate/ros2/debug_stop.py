"""What the scripts for gdb and for rclpy share. All three are copied to the folder of a tapped run."""

from __future__ import annotations

import os
import re
from enum import IntEnum

FOLDER = os.path.dirname(os.path.abspath(__file__))

_LIBRARY = re.compile(
    r"^/(usr(/local)?|opt/ros/[^/]+(/local)?)/(include|lib|src/debug)/|/include/c\+\+/"
    r"|/lib/python[\d.]+/(?!(site|dist)-packages/)|/(msg|srv|action)/(detail/|_)"
    r"|/(rcl|rclcpp\w*|rclpy|rcutils|rcpputils|rmw\w*|rosidl\w*|rpyutils|tracetools|libstatistics_collector"
    r"|message_filters|numpy)/"
)


class Stop(IntEnum):
    """As the tap's debugger.hpp numbers them."""

    CALLBACK = 1
    PUBLISH = 2
    WAKE_UP = 3


def is_own(path: str) -> bool:
    """Whether a source file is the node's, and not one of ROS, the language or Reprise."""
    return os.path.isabs(path) and not path.startswith(FOLDER) and not _LIBRARY.search(path)
