"""A Python filter feeds a C++ odometer, whose action and service a Python patrol uses."""

from pathlib import Path

from ament_index_python.packages import get_package_share_directory
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

NODES = {"speed_filter": "speed_filter.py", "odometer": "odometer", "patrol": "patrol.py"}


def generate_launch_description() -> LaunchDescription:
    default = Path(get_package_share_directory("ros2_patrol"), "config", "patrol.yaml")
    parameters = [LaunchConfiguration("params_file")]
    return LaunchDescription(
        [DeclareLaunchArgument("params_file", default_value=str(default))]
        + [
            Node(package="ros2_patrol", executable=executable, name=name, parameters=parameters)
            for name, executable in NODES.items()
        ]
    )
