"""For `gdb -p PID -x`: goes from where the tap waits to the node's own code."""

from __future__ import annotations

import os
import sys
from typing import Any

import gdb

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
from debug_stop import FOLDER, Stop, is_own

# rclcpp's templates that call a callback. They are compiled into the node, with its debug information.
_DISPATCHERS = (
    "handle_message",
    "handle_serialized_message",
    "execute_callback",
    "execute_impl",
    "handle_request",
    "handle_response",
    "call_handle_goal_callback",
    "call_handle_cancel_callback",
)
# A thread that gets here has finished its callback.
_WAIT = "rcl_wait"
_TAP = "libreprise_tap"
_MOST_STEPS = 5000


def _run(command: str) -> None:
    gdb.execute(command, to_string=True)


def _has_own_source(frame: Any) -> bool:
    symtab = frame.find_sal().symtab
    return bool(symtab and is_own(symtab.fullname()) and not _library_of(frame).startswith(_TAP))


def _library_of(frame: Any) -> str:
    return os.path.basename(gdb.solib_name(frame.pc()) or "")


def _own_frame() -> Any:
    frame = gdb.newest_frame()
    while frame and not _has_own_source(frame):
        frame = frame.older()
    return frame


def _exists(location: str) -> bool:
    try:
        return bool(gdb.decode_line(location)[1])
    except gdb.error:
        return False


def _continue_to(locations: list[str]) -> None:
    stops = [gdb.Breakpoint(location, internal=True) for location in locations if _exists(location)]
    _run("continue")
    for each in stops:
        each.delete()


def _step_into_callback() -> Any:
    _continue_to([*_DISPATCHERS, _WAIT])
    for _ in range(_MOST_STEPS):
        frame = gdb.newest_frame()
        if _has_own_source(frame):
            return frame
        if frame.name() == _WAIT or not frame.find_sal().symtab:
            break
        # A function of the C library or the tap calls no callback.
        _run("finish" if _library_of(frame).startswith(("libc.", "ld-", _TAP)) else "step")
    return None


def _land(where: Stop) -> Any:
    if where == Stop.CALLBACK:
        return _step_into_callback()
    frame = _own_frame()
    if frame and where == Stop.WAKE_UP:
        _continue_to([f"*{frame.pc()}"])
        return _own_frame()
    return frame


def main() -> None:
    with open(os.path.join(FOLDER, "debuggee")) as file:
        _, thread_id, where = map(int, file)
    next(each for each in gdb.selected_inferior().threads() if each.ptid[1] == thread_id).switch()
    # Before gdb 12 every step is printed.
    can_be_quiet = int(gdb.VERSION.split(".")[0]) >= 12
    if can_be_quiet:
        _run("set suppress-cli-notifications on")
    try:
        frame = _land(Stop(where))
    finally:
        if can_be_quiet:
            _run("set suppress-cli-notifications off")
    if frame:
        frame.select()
        gdb.execute("frame")
    else:
        print(
            "Reprise found no source of the node in this callback. Build it with debug information: "
            "colcon build --cmake-args -DCMAKE_BUILD_TYPE=Debug"
        )


main()
